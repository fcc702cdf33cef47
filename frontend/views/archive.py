from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.deals import calendar, catalog
from game.service.viewer import Viewer
from leaderboard.boards.periods import Period, Span
from leaderboard.months import find_month, month_of_dailies


def month(request: HttpRequest, year: int | None = None, month: int = 1) -> HttpResponse:
    today = calendar.today()
    oldest = catalog.dailies().order_by("daily__date").first()
    since = oldest.daily.date if oldest else today
    shown = Period.around(today if year is None else find_month(year, month, since), Span.MONTH)
    context = {
        "month": shown.first,
        "weeks": month_of_dailies(Viewer.of(request), shown.first),
        "earlier": shown.earlier(since),
        "later": shown.later(),
        "first_closing": oldest.public_at if oldest and not oldest.is_public else None,
    }
    return render(request, "leaderboard/archive.html", context)
