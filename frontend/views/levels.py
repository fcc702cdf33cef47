from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game import deal_kinds
from game.deals import catalog
from game.engine import Level
from game.learn.course import Course
from game.models import GRADE_NAMES, Game
from game.service.viewer import Viewer

from .parameters import counting_number

RECENT_GAMES = 10


def levels(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request)
    games = Game.objects.of(viewer).with_rules(deal=deal_kinds.LEVEL)
    recent = games.select_related("deal").order_by("-started_at")[:RECENT_GAMES].current()
    context = {
        "grades": GRADE_NAMES.items(),
        "levels": list(Level),
        "recent": recent,
        "last_level": _offered_level(viewer, recent),
    }
    return render(request, "leaderboard/levels.html", context)


def _offered_level(viewer: Viewer, recent: list[Game]) -> str:
    """The last one played. A newcomer may have met an advanced one only by a link."""
    level = Level(recent[0].deal.level) if recent else Level.CLASSIC
    return Level.CLASSIC if level.rules.advanced and not Course(viewer).won else level


def find(request: HttpRequest) -> HttpResponse:
    level = request.GET.get("level", "classic")
    return redirect(catalog.level_deal(level, counting_number(request, "number", default="")))
