"""The runs of UTC days over which daily scores are summed."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import Self

from django.utils.translation import gettext as _

from game.deals import calendar, catalog
from game.service.refusals import NotFound
from game.wording import formats

DAY = timedelta(days=1)


class Span(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


SUMMED_SPANS = (Span.WEEK, Span.MONTH, Span.ALL)


@dataclass(frozen=True)
class Period:
    span: Span
    first: date
    last: date

    @classmethod
    def around(cls, day: date, span: Span) -> Self:
        match span:
            case Span.DAY:
                return cls(span, day, day)
            case Span.WEEK:
                monday = day - day.weekday() * DAY
                return cls(span, monday, monday + 6 * DAY)
            case Span.MONTH:
                first = day.replace(day=1)
                return cls(span, first, (first + 31 * DAY).replace(day=1) - DAY)
            case Span.ALL:
                return cls(span, date.min, date.max)

    @classmethod
    def find(cls, named: str, span: Span, since: date) -> Self:
        """The period around a day, unless it ended before `since` or the day is yet to come."""
        day = calendar.parse_day(named)
        if day > calendar.today() or (period := cls.around(day, span)).last < since:
            # Translators: the date is written as in an address: 2027-01-31.
            message = _("This board runs from {date} to today.")
            raise NotFound(message.format(date=since.isoformat()))
        return period

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def key(self) -> str:
        return "all" if self.span is Span.ALL else f"{self.span}:{self.first.isoformat()}"

    @property
    def is_current(self) -> bool:
        return calendar.today() in self

    @property
    def title(self) -> str:
        match self.span:
            case Span.DAY:
                return formats.day(self.first, "weekday")
            case Span.WEEK:
                # Translators: a week of the year, from 1 to 53.
                return _("Week {number}").format(number=self.first.isocalendar().week)
            case Span.MONTH:
                return formats.day(self.first, "month")
            case Span.ALL:
                return _("All time")

    def earlier(self, since: date) -> Self | None:
        return self.around(self.first - DAY, self.span) if self.first > since else None

    def later(self) -> Self | None:
        return None if self.is_current else self.around(self.last + DAY, self.span)


def summed_periods(day: date) -> list[Period]:
    """The periods whose boards a daily of this date feeds."""
    return [Period.around(day, span) for span in SUMMED_SPANS]


def first_day() -> date:
    """The date of the oldest daily."""
    days = catalog.dailies().order_by("daily__date").values_list("daily__date", flat=True)
    return days.first() or calendar.today()
