from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.deals import catalog
from game.engine import Level
from game.learn.ladder import ON_LEVEL_DEAL, Ladder
from game.models import ENDED_AT, Game
from game.service.viewer import Viewer

from .freshness import kept_fresh
from .parameters import deal_number

RECENT_GAMES = 10


@kept_fresh
def levels(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request)
    games = Game.objects.of(viewer).filter(ON_LEVEL_DEAL)
    unfinished_first = games.order_by(ENDED_AT.desc())
    recent = unfinished_first.select_related("deal")[:RECENT_GAMES].current()
    context = {
        "ladder": Ladder(viewer),
        "levels": list(Level),
        "recent": recent,
        "unfinished": next((game for game in recent if game.is_playing), None),
    }
    return render(request, "leaderboard/levels.html", context)


def find(request: HttpRequest) -> HttpResponse:
    level = request.GET.get("level", "classic")
    return redirect(catalog.level_deal(level, deal_number(request)))
