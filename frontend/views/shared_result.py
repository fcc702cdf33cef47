"""Where a shared result's link leads. It shows no card, and is often a first sight of the site."""

from contextlib import suppress
from typing import Any

from django.forms import HiddenInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.forms import SignupForm
from game import access, attempts
from game.deals import calendar, catalog
from game.models import Game
from game.service.refusals import NotFound
from game.service.viewer import Viewer
from leaderboard.profiles.streaks import streaks_of
from leaderboard.results import challenges, summary


def link_to(request: HttpRequest, game: Game) -> str:
    """The id of a game on a private deal would lead a stranger to the others who played it."""
    address = reverse("shared", args=[game.pk]) if game.deal.rules.public_page else reverse("home")
    return request.build_absolute_uri(address)


def landing(request: HttpRequest, game_id: str) -> HttpResponse:
    """A result that is gone still leaves a friend with something to play."""
    viewer, game = Viewer.of(request), _result(game_id)
    context: dict[str, Any] = _about(game) if game else {}
    if game and challenges.can_be_challenge(game):
        challenges.remember(request, game)
    if viewer.signed_in:
        today = catalog.dailies().filter(daily__date=calendar.today())
        context["attempt"] = attempts.that_stands(Game.objects.of(viewer).filter(deal__in=today))
    else:
        context["form"] = SignupForm()
        # The form is offered for the daily, which a newcomer's home page does not show.
        context["redirect_field"] = HiddenInput().render("next", reverse("daily", args=["today"]))
    response = render(request, "challenges/shared.html", context, status=200 if game else 404)
    response["X-Robots-Tag"] = "noindex"
    return response


def _result(game_id: str) -> Game | None:
    with suppress(NotFound):
        game = access.find_game(game_id)
        is_banned = game.player is not None and not game.player.is_active
        if game.deal.rules.public_page and not game.is_playing and not is_banned:
            return game
    return None


def _about(game: Game) -> dict[str, Any]:
    streak = 0
    if game.rules.summed and game.player_id:
        streak = streaks_of(game.player_id).played.current
    glance = summary.at_a_glance(game, streak)
    return {"game": game, "deal": game.deal, "streak": streak, "glance": summary.DOT.join(glance)}
