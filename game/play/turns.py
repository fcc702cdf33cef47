"""Changes to a game in progress.

Each write is conditional on the game that it was computed from. So a caller may
hold a game for as long as it likes, and repeating a call never applies anything twice.
"""

from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from ..engine import UNDO, IllegalMove, Mark, Position, Status
from ..models import Game
from ..service.refusals import NotFound
from .deadlines import expire_batch
from .mark_log import with_marks
from .results import report_ends
from .statements import write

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


def legal_moves(game: Game) -> list[str]:
    return [each for each in game.position.legal() if each != UNDO or game.v < MAX_LOG_LENGTH]


def move(game: Game, v: int, move: str, mark: Mark = None) -> Turn:
    """Commit a move made at `v`, and in the same write the mark of the card that it parks.

    A stale or illegal one returns the game as it stands.
    """
    turn = _try_move(settle(game), v, move, mark)
    if turn and turn.applied:
        return turn
    # Anything but success may come from an outdated copy, so the stored game decides.
    while not (turn := _try_move(settle(_stored(game)), v, move, mark)):
        pass
    return turn


def _try_move(game: Game, v: int, move: str, mark: Mark) -> Turn | None:
    """None if another writer got in first."""
    if game.v != v:
        return Turn(game)
    try:
        position = game.position.play(move)
    except IllegalMove as error:
        return Turn(game, refusal=str(error))
    if move == UNDO and v >= MAX_LOG_LENGTH:
        return Turn(game, refusal=f"Undo stops once a game has {MAX_LOG_LENGTH:,} moves.")
    moved = _append(game, move, position, mark)
    return Turn(moved, applied=True) if moved else None


def _append(game: Game, move: str, position: Position, mark: Mark) -> Game | None:
    now = timezone.now()
    changes: dict[str, Any] = {
        "log": [*game.log, [move, game.time_of(now)]],
        "v": game.v + 1,
        "score": position.score(game.hint_count).total,
        "home": position.layout.home,
    }
    if mark:
        changes |= with_marks(game, {game.position.placed: mark}, len(game.moves) + 1)
    if position.status is Status.PLAYING:
        if deadline := game.rules.idle_deadline():
            changes["deadline"] = deadline
        return write(game, position, **changes)

    with transaction.atomic():
        if not write(game, position, status=position.status.value, ended_at=now, **changes):
            return None
        # Read back: the game may have lost its rank or gained an account since it was loaded.
        ended = _stored(game)
        report_ends([ended])
    return ended


def _stored(game: Game) -> Game:
    try:
        stored = Game.objects.get(pk=game.pk)
    except Game.DoesNotExist:
        raise NotFound("This game has been deleted.") from None
    stored.deal = game.deal
    return stored
