"""A rating over time, laid out for an SVG among the bots' fixed ratings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor
from statistics import fmean
from typing import NamedTuple

from ..ratings.history import Change
from ..ratings.public import whole
from ..ratings.scale import ANCHORS
from .axis import Tick, date_ticks, spread

# In the units of the template's viewBox. The first and last points leave room for their values.
LEFT, RIGHT, TOP, BOTTOM = 60, 276, 20, 140
LABEL_HEIGHT, VALUE_WIDTH = 14, 42
MOST_GAPS = 4
# Of ratings, kept free above and below the line.
MARGIN = 60


class Gridline(NamedTuple):
    label: int | str
    y: float


class Value(NamedTuple):
    rating: int
    x: float
    y: float
    label_y: float


@dataclass(frozen=True)
class RatingChart:
    # Points of a polyline, and of the polygon that is one deviation to either side of it.
    line: str
    band: str
    values: list[Value]
    gridlines: list[Gridline]
    bots: list[Gridline]
    dates: list[Tick]


def rating_chart_of(changes: Sequence[Change]) -> RatingChart | None:
    """Oldest first. The first point is where the rating stood before them, and has no date."""
    if not changes:
        return None
    skills = [changes[0].before, *(change.after for change in changes)]
    ratings = [whole(skill.rating) for skill in skills]
    gridlines = _round_numbers(min(ratings) - MARGIN, max(ratings) + MARGIN)
    low, high = gridlines[0], gridlines[-1]

    def y_of(rating: float) -> float:
        share = (min(max(rating, low), high) - low) / (high - low)
        return round(BOTTOM - (BOTTOM - TOP) * share, 1)

    def points(side: int) -> list[str]:
        heights = (y_of(rating + side * deviation) for rating, deviation in skills)
        return [f"{x},{y}" for x, y in zip(xs, heights, strict=True)]

    def value(index: int) -> Value:
        """Written on the side that the line leaves free."""
        x, y = xs[index], ys[index]
        neighbours = ys[max(0, index - 1) : index + 2]
        beside = [ys[n] for n, other in enumerate(xs) if abs(other - x) <= VALUE_WIDTH / 2]
        is_dip = y > fmean(beside if len(beside) > 1 else neighbours)
        label_y = max(beside) + 16 if is_dip else min(beside) - 8
        return Value(ratings[index], x, y, round(label_y, 1))

    xs, ys = spread(len(skills), LEFT, RIGHT), list(map(y_of, ratings))
    has_room_for_all = xs[1] - xs[0] >= VALUE_WIDTH
    bots: list[Gridline] = []
    for key, anchor in ANCHORS.items():
        if low <= anchor <= high and (not bots or bots[-1].y - y_of(anchor) >= LABEL_HEIGHT):
            bots.append(Gridline(key.title(), y_of(anchor)))
    return RatingChart(
        line=" ".join(points(0)),
        band=" ".join(points(1) + points(-1)[::-1]),
        values=list(map(value, range(len(xs)) if has_room_for_all else (0, len(xs) - 1))),
        gridlines=[Gridline(rating, y_of(rating)) for rating in gridlines],
        bots=bots,
        dates=date_ticks(xs[1:], [change.day for change in changes]),
    )


def _round_numbers(low: int, high: int) -> range:
    """A few, evenly spaced, that take in both.

    >>> list(_round_numbers(1240, 1410)), list(_round_numbers(734, 1360))
    ([1200, 1300, 1400, 1500], [600, 800, 1000, 1200, 1400])
    """
    step = next(s for s in count(100, 100) if ceil(high / s) - floor(low / s) <= MOST_GAPS)
    return range(floor(low / step) * step, ceil(high / step) * step + 1, step)
