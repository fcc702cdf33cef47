from calendar import Calendar
from dataclasses import dataclass
from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game import calendar, catalog, play
from game.models import Deal, Game
from game.refusals import NotFound
from game.viewer import Viewer


@dataclass(frozen=True)
class Day:
    date: date
    deal: Deal | None
    game: Game | None


def month(request: HttpRequest, year: int | None = None, month: int = 1) -> HttpResponse:
    this_month = calendar.today().replace(day=1)
    oldest = catalog.dailies().order_by("daily__date").first()
    first_month = oldest.daily.date.replace(day=1) if oldest else this_month
    try:
        shown = this_month if year is None else date(year, month, 1)
    except (ValueError, OverflowError):
        raise NotFound("There is no such month.") from None
    if not first_month <= shown <= this_month:
        raise NotFound(f"The archive runs from {first_month:%B %Y} to {this_month:%B %Y}.")
    context = {
        "month": shown,
        "weeks": month_of_dailies(Viewer.of(request), shown),
        "earlier": shown - timedelta(days=1) if shown > first_month else None,
        "later": shown + timedelta(days=31) if shown < this_month else None,
        "first_closing": oldest.public_at if oldest and not oldest.is_public else None,
    }
    return render(request, "leaderboard/archive.html", context)


def month_of_dailies(player: Viewer, month: date) -> list[list[Day | None]]:
    """Weeks from Monday, with the player's result on the day, or else their best since."""
    deals = catalog.dailies().filter(daily__date__year=month.year, daily__date__month=month.month)
    games = Game.objects.of(player).filter(
        deal__in=deals, mode__in=[Game.Mode.DAILY, Game.Mode.ARCHIVE]
    )
    play.expire_overdue(games)
    # Later ones overwrite earlier ones.
    preferred = sorted(games, key=lambda game: (game.mode == Game.Mode.DAILY, game.score))
    game_on = {game.deal_id: game for game in preferred}
    days = {deal.daily.date: Day(deal.daily.date, deal, game_on.get(deal.pk)) for deal in deals}
    return [
        [days.get(day, Day(day, None, None)) if day.month == month.month else None for day in week]
        for week in Calendar().monthdatescalendar(month.year, month.month)
    ]
