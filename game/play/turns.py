"""Changes to a game in progress.

Each write is conditional on the game that it was computed from. So a caller may
hold a game for as long as it likes, and repeating a call never applies anything twice.
"""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..engine import UNDO, IllegalMove, Mark, Status
from ..models import Game
from ..service.refusals import NotFound
from ..wording import formats, say
from .deadlines import expire_batch
from .mark_log import with_marks
from .results import report_ends
from .sql import Change, read, write

# Only undo can make a log long, so only undo is refused: the game can always be finished.
MAX_LOG_LENGTH = 2000
# The deadline is indexed, so moving it costs a write to every index. It moves in steps.
DEADLINE_STEP = timedelta(minutes=10)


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


def plain_move(game: Game, v: int, move: str, mark: Mark = None) -> Change | None:
    """What a move would change, without the database. None if it needs more than one write."""
    change = _worked_out(game.current(), v, move, mark)
    return change if isinstance(change, Change) and change.is_plain else None


def _try_move(game: Game, v: int, move: str, mark: Mark) -> Turn | None:
    """None if another writer got in first."""
    change = _worked_out(game, v, move, mark)
    if isinstance(change, Turn):
        return change
    moved = _store(change)
    return Turn(moved, applied=True) if moved else None


def _worked_out(game: Game, v: int, move: str, mark: Mark) -> Change | Turn:
    if game.v != v:
        return Turn(game)
    try:
        position = game.position.play(move)
    except IllegalMove as error:
        return Turn(game, refusal=say(*error.args))
    if move == UNDO and v >= MAX_LOG_LENGTH:
        refusal = ngettext(
            "Undo stops once a game has {count} move.",
            "Undo stops once a game has {count} moves.",
            MAX_LOG_LENGTH,
        )
        return Turn(game, refusal=refusal.format(count=formats.number(MAX_LOG_LENGTH)))

    now = timezone.now()
    fields: dict[str, Any] = {
        "log": [*game.log, [move, game.time_of(now)]],
        "v": game.v + 1,
        "score": position.score(game.hint_count).total,
        "home": position.layout.home,
    }
    if mark:
        fields |= with_marks(game, {game.position.placed: mark}, len(game.opening) + game.v + 1)
    if position.status is not Status.PLAYING:
        fields |= {"status": position.status.value, "ended_at": now}
    elif (limit := game.rules.idle_limit) and now + limit - game.deadline > DEADLINE_STEP:
        fields["deadline"] = now + limit
    return Change(game, position, fields)


def _store(change: Change) -> Game | None:
    game, position, fields = change
    if position.status is Status.PLAYING:
        return write(game, position, **fields)
    with transaction.atomic():
        if ended := write(game, position, **fields):
            report_ends([ended])
    return ended


def _stored(game: Game) -> Game:
    if not (stored := next(iter(read(game.pk)), None)):
        raise NotFound(_("This game has been deleted."))
    stored.deal = game.deal
    if (stored.log, stored.status) == (game.log, game.status):
        stored.position = game.position
    return stored
