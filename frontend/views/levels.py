from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.deals import catalog
from game.models import GRADE_NAMES, Deal, Game
from game.service.viewer import Viewer

from .parameters import counting_number
from .starting import CHOSEN_GRADE

RECENT_GAMES = 10


def levels(request: HttpRequest) -> HttpResponse:
    games = Game.objects.of(Viewer.of(request)).with_rules(deal=Deal.Kind.LEVEL)
    recent = games.select_related("deal").order_by("-started_at")[:RECENT_GAMES].current()
    context = {
        "grades": GRADE_NAMES.items(),
        "chosen_grade": request.session.get(CHOSEN_GRADE),
        "recent": recent,
        "last_level": recent[0].deal.level if recent else "classic",
    }
    return render(request, "leaderboard/levels.html", context)


def find(request: HttpRequest) -> HttpResponse:
    level = request.GET.get("level", "classic")
    return redirect(catalog.level_deal(level, counting_number(request, "number", default="")))
