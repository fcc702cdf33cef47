"""Where a shared result's link leads. It shows no card, and is often a first sight of the site."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from accounts.languages import in_english
from game import access, attempts
from game.deals import calendar
from game.deals.forgiving_stocks import STOCKS
from game.learn.course import Course
from game.models import Game
from game.service.refusals import NotFound
from game.service.viewer import Viewer
from leaderboard.results import challenges, sharing

from .. import links
from .challenges import against, answers_to
from .freshness import kept_fresh

PREVIEW_KEPT_SECONDS = 3600


def link_to(request: HttpRequest, game: Game) -> str:
    address = reverse("shared", args=[game.pk]) if challenges.is_shown(game) else reverse("home")
    return links.to_pass_on(request, address)


@kept_fresh
def landing(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        game = _result(game_id)
    except NotFound:
        return render(request, "challenges/gone.html", status=404)
    challenges.remember(request, game)
    viewer, deal = Viewer.of(request), game.deal
    mine = access.owns(viewer, game)
    course, seen = Course(viewer), challenges.as_challenges(viewer, [game])
    sent = seen if game.rules.challenge else []
    context = {
        "game": game,
        "deal": deal,
        "mine": mine,
        "sender": game.player if game.player and not game.player.is_hidden else None,
        "outcome": sharing.DOT.join([sharing.outcome(game), *sharing.terms(game)]),
        "picture": sharing.Picture.of(game.position),
        "attempt": attempts.that_stands_on(viewer, deal.pk),
        "verdicts": answers_to(game) if mine else against(viewer, deal, sent),
        "is_today": deal.date == calendar.today(),
        # On one of the coach's own deals, the first game would give the challenge away.
        "first_game": course.is_newcomer and deal.cards not in STOCKS and course.next,
    }
    response = render(request, "challenges/shared.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


def preview_image(request: HttpRequest, game_id: str) -> HttpResponse:
    game = _result(game_id)
    # Here, since Pillow takes memory that many a web process never needs.
    from leaderboard.results import preview

    # Its font has only Latin letters, and caches keep one image for every reader.
    with in_english():
        deal, outcome, terms = str(game.deal), sharing.outcome(game), ", ".join(sharing.terms(game))
    png = preview.draw(deal, game.score, outcome, terms, sharing.Picture.of(game.position))
    response = HttpResponse(png, content_type="image/png", headers={"X-Robots-Tag": "noindex"})
    audience = "private" if settings.PRIVATE else "public"
    patch_cache_control(response, max_age=PREVIEW_KEPT_SECONDS, **{audience: True})
    return response


def challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    challenges.remember(request, game := _result(game_id))
    return redirect("shared", game.pk)


def _result(game_id: str) -> Game:
    if not challenges.is_shown(game := access.find_game(game_id)):
        raise NotFound(_("There is no such result."))
    return game
