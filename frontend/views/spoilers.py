"""The one way from a page to a deal's stock, which asks first if the look costs a ranked game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game import access, reveal, visibility
from game.models import Deal, Game
from game.service.viewer import Viewer


def must_ask(request: HttpRequest, deal: Deal) -> bool:
    viewer = Viewer.of(request)
    if reveal.agrees(request):
        return False
    if access.attempt_at_stake(viewer, deal):
        return True
    # A program that fetches a record could not answer, so only a game in progress stops it.
    is_browser = "text/html" in request.headers.get("Accept", "")
    return is_browser and access.first_attempt_at_stake(viewer, deal)


def ask_before_unranking(request: HttpRequest, deal: Deal) -> HttpResponse | None:
    """The response to give first, if there is a question. Posting to the same address says yes."""
    return _ask(request, deal) if must_ask(request, deal) else None


def _ask(request: HttpRequest, deal: Deal) -> HttpResponse:
    if request.method == "POST":
        access.admit_to_stock(Viewer.of(request), deal, unrank=True)
        return redirect(request.get_full_path())
    return question(request, deal)


def question(request: HttpRequest, deal: Deal, **form: object) -> HttpResponse:
    """`form` may hold the `action` and the `fields` that saying yes posts."""
    attempt = access.attempt_at_stake(Viewer.of(request), deal)
    context = {"attempt": attempt, "deal": deal, **form}
    return render(request, "game/spoiler.html", context, status=409 if attempt else 200)


def enter_deal(request: HttpRequest, deal: Deal) -> HttpResponse | None:
    """Admit the viewer to the stock, or return the question that they must answer first."""
    if asked := ask_before_unranking(request, deal):
        return asked
    reveal.stock(request, deal)
    return None


def enter_games(request: HttpRequest, *games: Game) -> HttpResponse | None:
    """Like `enter_deal`, for replays of games on one deal."""
    if not any(game.is_playing for game in games) and must_ask(request, games[0].deal):
        # Or a ranked game could be given up for a replay that is then refused.
        visibility.require_shown(Viewer.of(request), *(game.player for game in games))
        return _ask(request, games[0].deal)
    reveal.replay(request, *games)
    return None
