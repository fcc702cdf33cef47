from collections.abc import Callable
from datetime import date
from typing import Any

from django.db.models import Max, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from accounts.models import User
from game import access, attempts
from game.deals import calendar, catalog
from game.models import Deal, Encounter
from game.service.compiled import compiled
from game.service.refusals import NotFound
from game.service.viewer import Viewer
from leaderboard.boards import by_rating, spectating
from leaderboard.boards.feed import board_message
from leaderboard.boards.friends import friends_of
from leaderboard.boards.options import Options
from leaderboard.boards.periods import Period, Span, first_day
from leaderboard.boards.reading import DealBoard, PeriodBoard
from leaderboard.boards.recent import recently
from leaderboard.boards.sources import Source, find_source
from leaderboard.profiles.attendance import absent_from
from leaderboard.profiles.months import find_month, month_of_dailies

from ..templatetags import boards as lists
from .freshness import kept_fresh

LINES_AT_A_GLANCE = 5


def board_context(
    viewer: Viewer, deal: Deal, options: Options, board: DealBoard | None = None
) -> dict[str, Any]:
    board = board or DealBoard(deal)
    return _around_scores(viewer, board, options) | {"page": board.recent_page(viewer, options)}


def _around_scores(viewer: Viewer, board: DealBoard, options: Options) -> dict[str, Any]:
    deal = board.deal
    attempt = attempts.that_stands_on(viewer, deal.pk)
    has_finished = attempt is not None and not attempt.is_playing
    return {
        "deal": deal,
        "board": board,
        "options": options,
        "house": SimpleLazyObject(board.recent_house),
        "bots": SimpleLazyObject(lambda: board.recent_bots(options)),
        "may_replay": has_finished or access.may_see_stock(viewer, deal),
        "attempt": attempt,
        "under_way": SimpleLazyObject(lambda: attempts.unfinished_on(viewer, deal.pk)),
        "socket": _socket_address(deal, options),
    }


def daily_context(viewer: Viewer, deal: Deal, options: Options) -> dict[str, Any]:
    """It opens on the viewer's friends, if they have any and have not asked for other players."""
    friends = friends_of(viewer.user_id) if viewer.user_id else []
    if friends and not options.names_players:
        options = options.model_copy(update={"players": "friends"})
    if friends and options.players == "friends":
        scores = friends_scores(viewer, deal, friends, options)
        context = _around_scores(viewer, DealBoard(deal), options) | scores
    else:
        context = board_context(viewer, deal, options)
    return context | {"has_friends": bool(friends)}


def friends_scores(
    viewer: Viewer, daily: Deal, friends: list[User], options: Options
) -> dict[str, Any]:
    """The board is given the friends, so that the options need not look them up again."""
    board = DealBoard(daily, [viewer.user_id or 0, *(each.pk for each in friends)])
    page = board.page(viewer, options.model_copy(update={"players": "all"}))
    return {"page": page, "absent": absent_from(daily, friends)}


def _in_address(day: date) -> date | str:
    """For the tabs. Those of a running board lead to addresses that move on at midnight."""
    return day if day < calendar.today() else "today"


def period_context(period: Period, since: date) -> dict[str, Any]:
    day = _in_address(period.last)
    return {"period": period, "day": day, "earlier": period.earlier(since), "later": period.later()}


@kept_fresh
def daily(request: HttpRequest, day: str) -> HttpResponse:
    viewer, dated, today = Viewer.of(request), calendar.parse_day(day), calendar.today()
    deal, beside = recently(f"daily:{dated}:{today}", lambda: _daily_and_those_beside(dated))
    context = daily_context(viewer, deal, Options.read(request.GET)) | beside
    context |= {"day": _in_address(dated), "is_today": dated == today}
    if context["may_replay"] and not deal.is_public:
        context["playing"] = spectating.playing_now(viewer, deal)
    return render(request, "leaderboard/daily.html", context)


def _daily_and_those_beside(day: date) -> tuple[Deal, dict[str, date | None]]:
    return catalog.daily_on(day), catalog.dailies().aggregate(
        earlier=Max("daily__date", filter=Q(daily__date__lt=day)),
        later=Min("daily__date", filter=Q(daily__date__gt=day)),
    )


def playing_now(request: HttpRequest, number: int) -> HttpResponse:
    """The list under a daily's board, as a fragment."""
    deal = next(iter(_daily_numbered(number)), None) if number <= catalog.MAX_DEAL_NUMBER else None
    if not deal or deal.daily.date > calendar.today():
        raise NotFound(_("There is no such daily."))
    access.admit_to_stock(viewer := Viewer.of(request), deal)
    return HttpResponse(lists.playing_now(spectating.playing_now(viewer, deal)))


@compiled
def _daily_numbered(number: int) -> QuerySet[Deal]:
    return Deal.objects.filter(daily__isnull=False, number=number).select_related("daily")


@kept_fresh
def level_deal(request: HttpRequest, level: str, number: int) -> HttpResponse:
    viewer, deal = Viewer.of(request), catalog.level_deal(level, number)
    context = board_context(viewer, deal, Options.read(request.GET))
    context["met"] = bool(_encounters(viewer, deal.pk))
    return render(request, "leaderboard/level_deal.html", context)


@compiled
def _encounters(viewer: Viewer, deal_id: int) -> QuerySet[Encounter, int]:
    return Encounter.objects.of(viewer).filter(deal=deal_id).values_list("pk", flat=True)


def sync(
    request: HttpRequest, find: Callable[..., Source] = find_source, **route: Any
) -> HttpResponse:
    """What the board's socket answers to `sync`."""
    viewer = Viewer.of(request)
    return JsonResponse(board_message(find(viewer, **route), viewer, Options.read(request.GET)))


@kept_fresh
def summed(request: HttpRequest, span: Span, day: str = "today") -> HttpResponse:
    since, options = recently("first_day", first_day), Options.read(request.GET)
    period = Period.find(day, span, since)
    board = PeriodBoard(period)
    context = period_context(period, since) | {
        "options": options,
        "page": board.recent_page(Viewer.of(request), options),
        "bots": board.recent_bots(options),
    }
    return render(request, "leaderboard/summed.html", context)


@kept_fresh
def ratings(request: HttpRequest) -> HttpResponse:
    options = Options.read(request.GET).model_copy(update={"hints": "any"})
    context = {
        "by_rating": True,
        "day": "today",
        "options": options,
        "page": by_rating.page(Viewer.of(request), options),
        "house": by_rating.house(),
    }
    return render(request, "ratings/board.html", context)


def _socket_address(deal: Deal, options: Options) -> str | None:
    """None for a closed daily, on which nobody can finish any more."""
    if deal.rules.dated and deal.is_public:
        return None
    return f"/ws/boards{deal.get_absolute_url()}{options.query}"


@kept_fresh
def archive(request: HttpRequest, year: int | None = None, month: int = 1) -> HttpResponse:
    oldest = catalog.dailies().order_by("daily__date").first()
    since = oldest.daily.date if oldest else calendar.today()
    shown = find_month(year, month, since)
    context = {
        "month": shown.first,
        "weeks": month_of_dailies(Viewer.of(request), shown.first),
        "earlier": shown.earlier(since),
        "later": shown.later(),
        "first_closing": oldest.public_at if oldest and not oldest.is_public else None,
    }
    return render(request, "leaderboard/archive.html", context)
