"""Changes to a game in progress.

Each write is conditional on the `v` and hint count that it was computed from. So a caller may
hold a game for as long as it likes, and repeating a call never applies anything twice.
"""

import copy
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from ..engine import UNDO, IllegalMove, Position, Status
from ..models import Game
from ..service.refusals import NotFound
from .deadlines import expire_batch
from .results import report_ends
from .statements import update_if_unchanged

# Only undo can make a log long, so only undo is refused: the game can always be finished.
MAX_LOG_LENGTH = 2000


class Turn(NamedTuple):
    game: Game
    applied: bool = False
    refusal: str = ""


def reload(game: Game) -> Game:
    """The game as it stands now."""
    return _stored(game).current()


def settle(game: Game) -> Game:
    """The game, with its expiry stored if its deadline has passed."""
    if not game.current().is_overdue:
        return game
    expire_batch(Game.objects.filter(pk=game.pk))
    return reload(game)


def move(game: Game, v: int, move: str) -> Turn:
    """Commit a move made at `v`. A stale or illegal one returns the game as it stands."""
    turn = _try_move(settle(game), v, move)
    if turn and turn.applied:
        return turn
    # Anything but success may come from an outdated copy, so the stored game decides.
    while not (turn := _try_move(settle(_stored(game)), v, move)):
        pass
    return turn


def charge_hint(game: Game, v: int) -> Turn:
    """Charge for a hint at `v`, unless this view is paid for. Not applied if the game moved on."""
    while True:
        game = reload(game)
        if game.v != v or not game.is_playing:
            return Turn(game)
        if game.position.moves in _hinted_lines(game):
            return Turn(game, applied=True)
        count = game.hint_count + 1
        charged = _write(
            game,
            game.position,
            hints=[*game.hints, [v, game.time_of(timezone.now())]],
            hint_count=count,
            score=game.position.score(count).total,
        )
        if charged:
            return Turn(charged, applied=True)


def _try_move(game: Game, v: int, move: str) -> Turn | None:
    """None if another writer got in first."""
    if game.v != v:
        return Turn(game)
    try:
        position = game.position.play(move)
    except IllegalMove as error:
        return Turn(game, refusal=str(error))
    if move == UNDO and v >= MAX_LOG_LENGTH:
        return Turn(game, refusal=f"Undo stops once a game has {MAX_LOG_LENGTH:,} moves.")
    moved = _append(game, move, position)
    return Turn(moved, applied=True) if moved else None


def _append(game: Game, move: str, position: Position) -> Game | None:
    now = timezone.now()
    changes: dict[str, Any] = {
        "log": [*game.log, [move, game.time_of(now)]],
        "v": game.v + 1,
        "score": position.score(game.hint_count).total,
        "home": position.layout.home,
    }
    if position.status is Status.PLAYING:
        if deadline := game.rules.idle_deadline():
            changes["deadline"] = deadline
        return _write(game, position, **changes)

    with transaction.atomic():
        if not _write(game, position, status=position.status.value, ended_at=now, **changes):
            return None
        # Read back: the game may have lost its rank or gained an account since it was loaded.
        ended = _stored(game)
        report_ends([ended])
    return ended


def _write(game: Game, position: Position, **changes: Any) -> Game | None:
    if not update_if_unchanged(game, changes):
        return None
    written = copy.copy(game)
    vars(written).update(changes, position=position)
    return written


def _stored(game: Game) -> Game:
    try:
        stored = Game.objects.get(pk=game.pk)
    except Game.DoesNotExist:
        raise NotFound("This game has been deleted.") from None
    stored.deal = game.deal
    return stored


def _hinted_lines(game: Game) -> set[tuple[str, ...]]:
    """The standing moves at each charged hint. Within one game they identify the view."""
    charged_at = {v for v, _ in game.hints}
    standing = list(game.opening)
    lines = {tuple(standing)} if 0 in charged_at else set()
    for v, (entry, _) in enumerate(game.log, start=1):
        if entry == UNDO:
            standing.pop()
        else:
            standing.append(entry)
        if v in charged_at:
            lines.add(tuple(standing))
    return lines
