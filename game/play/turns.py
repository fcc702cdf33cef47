"""Changes to a game in progress.

Each write is conditional on the `v` and hint count that it was computed from. So a caller may
hold a game for as long as it likes, and repeating a call never applies anything twice.
"""

import copy
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from ..deals import calendar
from ..engine import UNDO, IllegalMove, Position, Status
from ..models import EXPIRE, Game, GameQuerySet
from ..realtime import protocol
from ..realtime.switchboard import announce
from ..service.refusals import NotFound
from ..signals import game_ended
from .statements import update_if_unchanged

# Only undo can make a log long, so only undo is refused: the game can always be finished.
MAX_LOG_LENGTH = 2000
_MODES_THAT_EXPIRE_WHEN_IDLE = (Game.Mode.PRACTICE, Game.Mode.ARCHIVE, Game.Mode.FORK)


class Turn(NamedTuple):
    game: Game
    applied: bool = False
    refusal: str = ""


def reload(game: Game) -> Game:
    """The game as stored now."""
    return settle(_stored(game))


def settle(game: Game) -> Game:
    """Expire the game if its deadline has passed, so that no reader depends on the timetable."""
    while game.is_playing and game.deadline <= timezone.now():
        if expired := _append(game, EXPIRE, game.position.expire(), game.deadline):
            announce(protocol.game_group(game.pk), protocol.state(expired))
            return expired
        game = _stored(game)
    return game


def expire_overdue(games: GameQuerySet) -> int:
    overdue = list(games.overdue().select_related("deal"))
    for game in overdue:
        settle(game)
    return len(overdue)


def move(game: Game, v: int, move: str) -> Turn:
    """Commit a move made at `v`. A stale or illegal one returns the game as it stands."""
    turn = _try_move(settle(game), v, move)
    if turn and turn.applied:
        return turn
    # Anything but success may come from an outdated copy, so the stored game decides.
    while not (turn := _try_move(reload(game), v, move)):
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
            hints=[*game.hints, [v, _milliseconds(game, timezone.now())]],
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
    moved = _append(game, move, position, timezone.now())
    return Turn(moved, applied=True) if moved else None


def _append(game: Game, entry: str, position: Position, now: datetime) -> Game | None:
    changes: dict[str, Any] = {
        "log": [*game.log, [entry, _milliseconds(game, now)]],
        "v": game.v + 1,
        "score": position.score(game.hint_count).total,
        "home": position.layout.home,
    }
    if position.status is Status.PLAYING:
        if game.mode in _MODES_THAT_EXPIRE_WHEN_IDLE:
            changes["deadline"] = now + calendar.IDLE_LIMIT
        return _write(game, position, **changes)

    with transaction.atomic():
        if not _write(game, position, status=position.status.value, ended_at=now, **changes):
            return None
        # Read back: the game may have lost its rank or gained an account since it was loaded.
        ended = _stored(game)
        game_ended.send(Game, game=ended)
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


def _milliseconds(game: Game, moment: datetime) -> int:
    return max(0, (moment - game.started_at) // timedelta(milliseconds=1))
