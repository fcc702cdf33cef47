"""The site's weekly tournament: when it runs, and on what."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self

from django.db.models import QuerySet

from .. import deal_kinds
from ..engine import Level
from ..models import Deal
from . import calendar

# One deal of each, in this order.
GRADES = (2, 3, 4)
# A week each, in turn.
LEVELS = tuple(level for level in Level if level.rules.weekly)
WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Week:
    monday: date

    @classmethod
    def current(cls) -> Self:
        today = calendar.today()
        return cls(today - timedelta(days=today.weekday()))

    @classmethod
    def ahead(cls) -> tuple[Self, Self]:
        """This week and the next, which is made ready so that it opens without a worker."""
        return cls.current(), cls(cls.current().monday + WEEK)

    @property
    def opens_at(self) -> datetime:
        return calendar.opening_of(self.monday)

    @property
    def closes_at(self) -> datetime:
        return self.opens_at + WEEK

    @property
    def level(self) -> Level:
        # Not by the ISO week, whose 53rd and first are both odd.
        return LEVELS[self.monday.toordinal() // WEEK.days % len(LEVELS)]

    def deals(self) -> QuerySet[Deal]:
        return Deal.objects.of_kind(deal_kinds.WEEKLY, public_at=self.closes_at).order_by("pk")
