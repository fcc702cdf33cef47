"""Judging a move in a puzzle, and what that does to ratings."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from .. import access
from ..engine import RESIGN, UNDO, Fact, IllegalMove, MalformedMove, check_move
from ..models import is_game_id
from ..service.advisors import STUDY
from ..service.refusals import NotFound, Refusal, TryAgain
from ..service.viewer import Viewer
from ..wording import say
from . import standing
from .answers import answers_of
from .building import update_reasons
from .models import Puzzle, Puzzler, Try
from .rating import Rating, after_contest


def find(viewer: Viewer, puzzle_id: str) -> Puzzle:
    """Someone else's drill does not exist. Outdated reasons are found again."""
    puzzles = Puzzle.objects.select_related("game")
    puzzle = puzzles.filter(pk=puzzle_id).first() if is_game_id(puzzle_id) else None
    if puzzle is None or (puzzle.game and not access.owns(viewer, puzzle.game)):
        raise NotFound(_("There is no such puzzle."))
    # With the advisor busy, the try still counts, and is answered without its cause.
    with suppress(TryAgain):
        update_reasons(puzzle, STUDY.ask)
    return puzzle


def submit(viewer: Viewer, puzzle: Puzzle, move: str) -> int | None:
    """The change to the viewer's rating, if this move was their rated first try.

    A resent first try changes nothing, and gets the same answer.
    """
    _require_card_move(puzzle, move)
    with transaction.atomic():
        puzzler = standing.locked(viewer)
        # One that was never served is kept too: its answer is out, so it must not be served later.
        met, unserved = Try.objects.get_or_create(puzzle=puzzle, **viewer.as_owner)
        if met.tried_at is None:
            met.tried_at, met.move = timezone.now(), move
            met.right = answers_of(puzzle)[move].accepted
            if not unserved and not puzzle.is_drill:
                met.change = _rate(puzzler, puzzle, met.right)
            met.save()
            puzzler.save()
    return met.change if move == met.move else None


def _require_card_move(puzzle: Puzzle, move: str) -> None:
    try:
        if check_move(move) in (UNDO, RESIGN):
            raise IllegalMove(Fact("not_a_card_move", move=move))
        puzzle.view.layout.move(move, puzzle.view.turned)
    except MalformedMove as error:
        raise Refusal("bad_move", say(*error.args)) from error
    except IllegalMove as error:
        raise Refusal("illegal_move", say(*error.args)) from error


def _rate(puzzler: Puzzler, puzzle: Puzzle, right: bool) -> int:
    row = Puzzle.objects.filter(pk=puzzle.pk)
    posed = Rating(*row.select_for_update().values_list("rating", "deviation").get())
    before = Rating(puzzler.rating, puzzler.deviation)
    after, posed = after_contest(before, posed, right)
    # A guest can be someone new for every try, and a bot says nothing of what people find hard.
    if puzzler.player and not puzzler.player.is_bot:
        row.update(**posed._asdict())
    puzzler.rating, puzzler.deviation = after
    puzzler.rated_tries += 1
    return round(after.rating) - round(before.rating)
