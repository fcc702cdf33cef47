from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Router, Status

from .. import access, reveal
from ..api.schemas import ERRORS, ReviewProgress
from ..engine import Level
from ..service import limits
from ..service.viewer import Viewer
from ..study import reviews
from ..themes import Theme
from . import answers, choosing, drills, standing, tries
from .marks import rule_out
from .models import Puzzle
from .schemas import Attempt, Mistakes, Posed, Verdict

REQUESTS = limits.Rate("puzzle requests", 600, "minute")
# In a new guest's session, until they show that they keep cookies.
FIRST_PUZZLE = "first_puzzle"

router = Router(tags=["puzzles"])


@router.get("puzzles/next", response={200: Posed, **ERRORS})
def next_puzzle(
    request: HttpRequest, theme: Theme | None = None, level: Level = Level.CLASSIC
) -> dict[str, Any]:
    """A puzzle for the player's rating and weak themes: the same one until it is tried.

    It has three piles only if `level` is expert.
    503 `pool_empty` while the worker has found none that is new to the player.
    """
    REQUESTS.count_request(request)
    if (viewer := Viewer.of(request)).known:
        return _unanswered(choosing.serve(viewer, theme, level))
    puzzle = choosing.choose(Viewer.remembered(request), theme, level)
    request.session[FIRST_PUZZLE] = puzzle.pk
    return _unanswered(puzzle)


def store_first_puzzle(request: HttpRequest) -> None:
    puzzle_id = request.session.pop(FIRST_PUZZLE, None)
    if puzzle_id and (puzzle := Puzzle.objects.filter(pk=puzzle_id).first()):
        choosing.note_served(Viewer.of(request), puzzle)


@router.post("puzzles/{puzzle_id}", response={200: Verdict, **ERRORS})
def try_puzzle(request: HttpRequest, puzzle_id: str, attempt: Attempt) -> dict[str, Any]:
    """Judge one card move. Only the first try at a puzzle that `next` served is rated."""
    REQUESTS.count_request(request)
    puzzle = tries.find(Viewer.of(request), puzzle_id)
    viewer = Viewer.remembered(request)
    change = tries.submit(viewer, puzzle, attempt.move)
    now = standing.of(viewer)._asdict() | {"change": change}
    return answers.verdict(puzzle, attempt.move) | {"standing": now}


@router.get("games/{game_id}/mistakes", response={200: Mistakes, 202: ReviewProgress, **ERRORS})
def get_mistakes(
    request: HttpRequest, response: HttpResponse, game_id: str
) -> Status[dict[str, Any]]:
    """The key positions of one's own ended game, as drills. 202 while it is being reviewed."""
    game, viewer = access.find_game(game_id), Viewer.of(request)
    access.require_owner(viewer, game)
    reveal.replay(request, game)
    (REQUESTS if reviews.was_asked_for(game) else limits.REVIEWS).count_request(request)
    review = reviews.ask_for(game)
    if review.findings is None:
        response["Retry-After"] = 1
        return Status(202, reviews.progress(review))
    return Status(200, {"puzzles": list(map(_unanswered, drills.of_game(game, review.findings)))})


def _unanswered(puzzle: Puzzle) -> dict[str, Any]:
    accepted = [each.move for each in answers.answers_of(puzzle).values() if each.accepted]
    return {
        "id": puzzle.pk,
        "rating": round(puzzle.rating),
        "view": puzzle.position,
        "marks": puzzle.marks,
        "change_marks": rule_out(puzzle.view, puzzle.pile_marks, accepted),
        "rated": not puzzle.is_drill,
        "played": puzzle.played or None,
        "plays_added": drills.plays_added(puzzle),
    }
