from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from game import access
from game.deals import catalog
from game.service.refusals import NotFound
from game.service.viewer import Viewer
from leaderboard.live_play import challenges


def challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    game = challenges.find(game_id)
    if not access.owns(Viewer.of(request), game):
        challenges.remember(request, game)
    return redirect(f"{game.deal.get_absolute_url()}?challenge={game.pk}")


@never_cache
def playing_now(request: HttpRequest, number: int) -> HttpResponse:
    """The list under a daily's board, as a fragment."""
    if not (deal := catalog.dailies().filter(number=number).first()):
        raise NotFound("There is no such daily.")
    access.admit_to_stock(Viewer.of(request), deal)
    return render(request, "live_play/players.html", {"deal": deal})
