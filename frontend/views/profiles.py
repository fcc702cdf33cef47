"""Other players: finding them, their profiles, and following them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from game.deals import calendar, catalog
from game.puzzles import standing
from game.service.viewer import Viewer
from game.study import habits, progress
from leaderboard.boards.friends import followed_by
from leaderboard.boards.periods import first_day
from leaderboard.leagues.membership import leagues_of
from leaderboard.models import Follow
from leaderboard.profiles import people, record
from leaderboard.profiles.attendance import attendance
from leaderboard.profiles.months import find_month, month_of_dailies
from leaderboard.profiles.rating_chart import rating_chart_of
from leaderboard.profiles.score_chart import chart_of
from leaderboard.profiles.streaks import streaks_of
from leaderboard.profiles.trend_chart import trend_of
from leaderboard.ratings.history import changes_of
from leaderboard.ratings.public import PublicRating

from .freshness import kept_fresh
from .parameters import account, page_number
from .tournaments.pages import tournament_choices

LONGEST_SEARCH = 100
DEALS_DRAWN, DEALS_LISTED, DEALS_A_PAGE = 90, 3, 30


@kept_fresh
def together(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("name", "").strip()[:LONGEST_SEARCH]
    found = people.search(Viewer.of(request), name)
    matches = [(player, PublicRating.of(player).settled) for player in found]
    context: dict[str, Any] = {"name": name, "matches": matches}
    context |= tournament_choices(request)
    if request.user.is_authenticated:
        followed = followed_by(request.user.pk)
        daily = catalog.dailies().filter(daily__date=calendar.today()).first()
        context |= {
            "leagues": leagues_of(request.user),
            "followed": followed,
            "attendance": attendance(followed, daily),
        }
    return render(request, "leaderboard/together.html", context)


def mine(request: HttpRequest) -> HttpResponse:
    return redirect("profile", account(request).pk)


@kept_fresh
def profile(
    request: HttpRequest, player_id: int, year: int | None = None, month: int = 1
) -> HttpResponse:
    player = people.find_player(viewer := Viewer.of(request), player_id)
    since, page = first_day(), page_number(request)
    shown = find_month(year, month, since)
    recent, has_older = record.recent_games(player, viewer, page)
    counted = record.counted_games(player)
    context = {
        "player": player,
        "is_followed": Follow.objects.filter(follower=viewer.user_id, followed=player).exists(),
        "rating": PublicRating.of(player),
        "streaks": None if player.is_bot else streaks_of(player.pk),
        "month": shown,
        "earlier": shown.earlier(since),
        "later": shown.later(),
        "weeks": month_of_dailies(Viewer(player.pk), shown.first, own=False),
        "rates": record.win_rates(counted),
        "chart": chart_of(counted),
        "recent": recent,
        "page_number": page,
        "has_older": has_older,
    }
    if not player.is_bot:
        changes = changes_of(player, 0, DEALS_DRAWN)
        context |= {
            "rating_chart": rating_chart_of(changes[::-1]),
            "changes": changes[:DEALS_LISTED],
            "trend": trend_of(progress.form_of(counted)),
            "puzzles": standing.of(Viewer(player.pk)),
            "habits": habits.shares(counted),
        }
    return render(request, "profiles/profile.html", context)


def rated_deals(request: HttpRequest, player_id: int) -> HttpResponse:
    player = people.find_player(Viewer.of(request), player_id)
    rating, page = PublicRating.of(player), page_number(request)
    context = {
        "player": player,
        "rating": rating,
        "changes": changes_of(player, (page - 1) * DEALS_A_PAGE, DEALS_A_PAGE),
        "page_number": page,
        "has_older": page * DEALS_A_PAGE < rating.deals,
    }
    return render(request, "ratings/deals.html", context)


@require_POST
def follow(request: HttpRequest, player_id: int) -> HttpResponse:
    people.follow(account(request), people.find_player(Viewer.of(request), player_id))
    return _back(request, player_id)


@require_POST
def unfollow(request: HttpRequest, player_id: int) -> HttpResponse:
    people.unfollow(account(request), player_id)
    return _back(request, player_id)


def _back(request: HttpRequest, player_id: int) -> HttpResponse:
    address = request.POST.get("next", "")
    is_local = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return (
        redirect(address) if is_local and address.isprintable() else redirect("profile", player_id)
    )
