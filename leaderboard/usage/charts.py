"""Counts and rates by day, laid out as the columns of an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from ..profiles.axis import Tick, date_ticks, spread
from ..profiles.rating_chart import Gridline
from .figures import Day

# In the units of the template's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 50, 320, 10, 120
# A rate among fewer people than this is mostly chance.
FEW = 10


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def fraction(self) -> float:
        return self.part / self.whole if self.whole else 0

    @property
    def percent(self) -> int:
        """0 only for none, and 100 only for all.

        >>> Share(1, 3).percent, Share(1, 999).percent, Share(998, 999).percent
        (33, 1, 99)
        """
        percent = round(100 * self.fraction)
        return min(max(percent, 1), 99) if 0 < self.part < self.whole else percent

    @property
    def is_few(self) -> bool:
        return self.whole < FEW


class Column(NamedTuple):
    day: Day
    x: float
    y: float | None  # of its top, if it has anything to show
    split_y: float | None = None  # of the top of its lower part
    is_faint: bool = False
    share: Share | None = None  # for a rate that can be known by now


@dataclass(frozen=True)
class Chart:
    columns: list[Column]
    gridlines: list[Gridline]

    @property
    def dates(self) -> list[Tick]:
        return date_ticks([c.x for c in self.columns], [c.day.date for c in self.columns])

    @property
    def total(self) -> Share:
        return total_of([column.share for column in self.columns if column.share])

    @property
    def too_early_x(self) -> float | None:
        """Where the days begin whose rate cannot be known yet."""
        return next((column.x for column in self.columns if column.share is None), None)


def total_of(shares: Sequence[Share]) -> Share:
    return Share(sum(share.part for share in shares), sum(share.whole for share in shares))


def of_counts(days: Sequence[Day], counts: Sequence[int], lower: Sequence[int] = ()) -> Chart:
    """`lower` is a part of each count, to be drawn in another colour."""
    top = _round_up(max(counts))
    xs, lower = spread(len(days), LEFT, RIGHT), lower or counts
    columns = [
        Column(day, x, _y_of(whole / top) if whole else None, _y_of(part / top) if part else None)
        for day, x, whole, part in zip(days, xs, counts, lower, strict=True)
    ]
    return Chart(columns, [Gridline(f"{n:,}", _y_of(n / top)) for n in (0, top // 2, top)])


def of_rates(days: Sequence[Day], shares: Sequence[Share | None]) -> Chart:
    highest = max((share.fraction for share in shares if share), default=0)
    top = next(percent for percent in (20, 50, 100) if 100 * highest <= percent)
    columns = []
    for day, x, share in zip(days, spread(len(days), LEFT, RIGHT), shares, strict=True):
        y = _y_of(100 * share.fraction / top) if share and share.whole else None
        columns.append(Column(day, x, y, y, bool(share and share.is_few), share))
    return Chart(columns, [Gridline(f"{n}%", _y_of(n / top)) for n in (0, top // 2, top)])


def _y_of(fraction: float) -> float:
    """In the template a column begins below the axis, so 0% still differs from nobody."""
    return round(BOTTOM - (BOTTOM - TOP) * fraction, 1)


def _round_up(number: int) -> int:
    """To a round number whose half is whole.

    >>> [_round_up(number) for number in (0, 5, 11, 1234)]
    [2, 6, 14, 1400]
    """
    rounds = (digit * 10**power for power in count() for digit in (2, 4, 6, 8, 10, 14))
    return int(next(each for each in rounds if each >= number))
