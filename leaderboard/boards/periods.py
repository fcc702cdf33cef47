"""The runs of UTC days over which daily scores are summed."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import Self

from game.deals import calendar, catalog
from game.service.refusals import NotFound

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
            raise NotFound(f"This board runs from {since.isoformat()} to today.")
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
                return f"{self.first:%A} {self.first.day} {self.first:%B}"
            case Span.WEEK:
                return f"Week {self.first.isocalendar().week}"
            case Span.MONTH:
                return f"{self.first:%B %Y}"
            case Span.ALL:
                return "All time"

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
