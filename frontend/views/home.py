from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.deals import calendar, catalog
from game.learn.course import Course
from game.models import Game
from game.service.refusals import TryAgain
from game.service.viewer import Viewer
from leaderboard.boards.options import Options
from leaderboard.inbox import news
from leaderboard.profiles.streaks import streaks_of

from .boards import board_context

TOP_SCORES = 5
UNFINISHED_SHOWN = 3


def home(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request)
    unfinished = Game.objects.of(viewer).playing().filter(deal__opens_at__isnull=False)
    context: dict[str, Any] = {"next_daily_at": calendar.next_daily_at()}
    try:
        deal = catalog.todays_daily()
    except TryAgain as refusal:
        context["not_ready"] = refusal.message
    else:
        context |= board_context(viewer, deal, Options(size=TOP_SCORES))
        unfinished = unfinished.exclude(deal=deal)
    context["course"] = Course(viewer)
    context["streaks"] = viewer.user_id and streaks_of(viewer.user_id)
    if request.user.is_authenticated:
        context["news"] = len(news.unseen(request.user, news.items_for(request.user)))
    context["unfinished"] = unfinished.select_related("deal").order_by("deadline")[
        :UNFINISHED_SHOWN
    ]
    return render(request, "leaderboard/home.html", context)
