from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game import access, calendar, catalog
from game.models import Deal, Encounter, Game
from game.viewer import Viewer

from ..standings import PAGE_SIZE, DealBoard
from .parameters import counting_number


def board_context(viewer: Viewer, deal: Deal, page: int, size: int = PAGE_SIZE) -> dict[str, Any]:
    board = DealBoard(deal)
    own = Game.objects.of(viewer).filter(deal=deal).exclude(mode=Game.Mode.FORK)
    return {
        "deal": deal,
        "board": board,
        "page": board.page(viewer, page, size),
        "house": board.house(),
        "may_replay": access.may_see_stock(viewer, deal),
        "attempt": own.order_by("-started_at").first(),
    }


def daily(request: HttpRequest, day: str) -> HttpResponse:
    deal = catalog.daily_on(calendar.parse_day(day))
    date = deal.daily.date
    days = catalog.dailies().values_list("daily__date", flat=True)
    context = board_context(Viewer.of(request), deal, counting_number(request, "page")) | {
        "is_today": date == calendar.today(),
        "earlier": days.filter(daily__date__lt=date).order_by("-daily__date").first(),
        "later": days.filter(daily__date__gt=date).order_by("daily__date").first(),
    }
    return render(request, "leaderboard/daily.html", context)


def level_deal(request: HttpRequest, level: str, number: int) -> HttpResponse:
    viewer, deal = Viewer.of(request), catalog.level_deal(level, number)
    context = board_context(viewer, deal, counting_number(request, "page"))
    context["met"] = Encounter.objects.of(viewer).filter(deal=deal).exists()
    return render(request, "leaderboard/level_deal.html", context)
