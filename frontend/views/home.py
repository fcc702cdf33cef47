from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from game.deals import calendar, catalog
from game.engine import SEQUENCES, rank_label
from game.learn.course import Course
from game.models import Game, GameQuerySet
from game.service.compiled import compiled
from game.service.refusals import TryAgain
from game.service.viewer import Viewer
from leaderboard.boards.options import Options
from leaderboard.inbox import news
from leaderboard.profiles.streaks import streaks_of
from leaderboard.results import challenges

from .boards import LINES_AT_A_GLANCE, daily_context
from .freshness import hold_until, kept_fresh

UNFINISHED_SHOWN = 3
RANKS_SHOWN = 4


@kept_fresh
def home(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request)
    course = Course(viewer)
    news_count = 0
    if request.user.is_authenticated:
        news_count = len(news.unseen(request.user, news.items_for(request.user)))
    if course.is_newcomer and not news_count:
        return _welcome(request, viewer)
    daily_ids = []
    context: dict[str, Any] = {"next_daily_at": calendar.next_daily_at()}
    try:
        deal = catalog.todays_daily()
    except TryAgain as refusal:
        context["not_ready"] = refusal.message
        hold_until(request, timezone.now())
    else:
        tab = {"players": "all"} if request.GET.get("players") == "all" else {}
        context |= daily_context(viewer, deal, Options.read({"size": LINES_AT_A_GLANCE, **tab}))
        daily_ids.append(deal.pk)
    context |= {"course": course, "news": news_count}
    context["streaks"] = viewer.user_id and streaks_of(viewer.user_id)
    context["unfinished"] = _unfinished(viewer, daily_ids)
    return render(request, "leaderboard/home.html", context)


@compiled
def _unfinished(viewer: Viewer, except_on: list[int]) -> GameQuerySet:
    games = Game.objects.of(viewer).playing().filter(deal__opens_at__isnull=False)
    listed = games.exclude(deal__in=except_on).select_related("deal")
    return listed.order_by("deadline")[:UNFINISHED_SHOWN]


@compiled
def _latest_begun(viewer: Viewer) -> GameQuerySet:
    return Game.objects.of(viewer).playing().order_by("-started_at")[:1]


def _welcome(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if game := next(iter(_latest_begun(viewer)), None):
        hold_until(request, game.deadline)
    context = {
        "game": game,
        "waiting": challenges.waiting(request),
        "first_ranks": [[rank_label(rank) for rank in row[:RANKS_SHOWN]] for row in SEQUENCES],
    }
    return render(request, "leaderboard/welcome.html", context)
