"""A month of dailies with one player's results, for the archive and for profiles."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from game import attempts, modes
from game.deals import calendar, catalog
from game.models import Deal, Game
from game.service.refusals import NotFound
from game.service.viewer import Viewer
from game.wording import formats

from ..boards.periods import Period, Span


@dataclass(frozen=True)
class Day:
    date: date
    deal: Deal | None
    game: Game | None


def find_month(year: int | None, month: int, since: date) -> Period:
    """It must lie between the month of `since` and this one, which it is without a year."""
    try:
        shown = calendar.today() if year is None else date(year, month, 1)
    except (ValueError, OverflowError):
        raise NotFound(_("There is no such month.")) from None
    if not since.replace(day=1) <= shown <= calendar.today():
        first, last = (formats.day(each, "month") for each in (since, calendar.today()))
        # Translators: each gap is a month and its year, in the form that stands alone.
        raise NotFound(_("The archive runs from {first} to {last}.").format(first=first, last=last))
    return Period.around(shown, Span.MONTH)


def month_of_dailies(player: Viewer, month: date, own: bool = True) -> list[list[Day | None]]:
    """Weeks from Monday, with the player's result on the day, or else their best since."""
    deals = catalog.dailies().filter(daily__date__year=month.year, daily__date__month=month.month)
    games = Game.objects.of(player).filter(deal__in=deals)
    if not own:
        # A result that a moderator took off is still in its player's own archive.
        games = games.exclude(mode__in=modes.having(ranked=True), ranked=False, bot_ranked=False)
    game_on = attempts.by_deal(games)
    days = {deal.daily.date: Day(deal.daily.date, deal, game_on.get(deal.pk)) for deal in deals}
    return [
        [days.get(day, Day(day, None, None)) if day.month == month.month else None for day in week]
        for week in Calendar().monthdatescalendar(month.year, month.month)
    ]
