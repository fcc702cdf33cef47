from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router, Status

from .. import access, reveal
from ..realtime import http_fallback, protocol
from ..service import limits, metrics
from ..service.refusals import Refusal
from ..service.viewer import Viewer
from ..study import replays, reviews
from ..study.commentary import Commentary
from ..study.findings import with_words
from .new_game import NewGame
from .schemas import ERRORS, MESSAGE_BODY, Replay, Review, ReviewProgress, State

router = Router(tags=["games"])


@router.post("games", response={200: State, **ERRORS})
def start_game(request: HttpRequest, wanted: NewGame) -> HttpResponse:
    """Start a game, or return the one already begun on that deal."""
    limits.NEW_GAMES.count_request(request)
    game = wanted.start(Viewer.remembered(request), unrank=reveal.agrees(request))
    # As it is: checking it against its schema would take a tenth of a Start.
    return JsonResponse(protocol.state(game))


@router.get("games/{game_id}", response={200: State, **ERRORS})
def get_state(request: HttpRequest, game_id: str) -> dict[str, Any]:
    """Reading someone else's state counts as being shown the stock."""
    game = access.find_game(game_id)
    reveal.table(request, game)
    return protocol.state(game)


@router.post(
    "games/{game_id}/messages",
    response={200: dict[str, Any], **ERRORS},
    openapi_extra={"requestBody": MESSAGE_BODY},
)
def post_message(request: HttpRequest, game_id: str) -> HttpResponse:
    """Any message of the game's socket, with the same answer. An error has its HTTP status."""
    try:
        return JsonResponse(http_fallback.answer_post(request, game_id))
    except Refusal as refusal:
        metrics.REFUSALS.labels(refusal.code).inc()
        headers = {"Retry-After": refusal.retry_after} if refusal.retry_after else {}
        return JsonResponse(protocol.error(refusal), status=refusal.status, headers=headers)


@router.get("games/{game_id}/replay", response={200: Replay, **ERRORS})
def get_replay(request: HttpRequest, game_id: str) -> dict[str, Any]:
    """An ended game with its whole stock."""
    game = access.find_game(game_id)
    reveal.replay(request, game)
    return replays.replay(game)


@router.get(
    "games/{game_id}/review",
    response={200: Review, 202: ReviewProgress, **ERRORS},
    exclude_unset=True,
)
def get_review(
    request: HttpRequest, response: HttpResponse, game_id: str
) -> Status[dict[str, Any]]:
    """An ended game's review. The first request starts it: ask again while the answer is 202.

    A 200 with `Retry-After` is an older review, which a new one will replace.
    """
    game = access.find_game(game_id)
    reveal.replay(request, game)
    if not reviews.was_asked_for(game):
        limits.REVIEWS.count_request(request)
    review = reviews.ask_for(game)
    if review.findings is None or review.renewing:
        response["Retry-After"] = 1
    if review.findings is None:
        return Status(202, reviews.progress(review))
    known = {"solution": game.deal.solution, "advisor_version": review.advisor_version}
    findings = with_words(review.findings)
    return Status(200, findings | known | {"commentary": Commentary(findings).to_json()})
