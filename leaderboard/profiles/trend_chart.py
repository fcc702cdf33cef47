"""Accuracy and win rate over time, laid out for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.study.progress import Form

from .axis import Tick, date_ticks, spread

# In the units of the template's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 56, 316, 10, 110


@dataclass(frozen=True)
class Trend:
    first: Form
    last: Form
    # A polyline's points.
    win_rate: str
    accuracy: str
    dates: list[Tick]


def trend_of(forms: Sequence[Form]) -> Trend | None:
    if not forms:
        return None
    xs = spread(len(forms), LEFT, RIGHT)

    def points(percents: Sequence[int | None]) -> str:
        spots = [
            f"{x},{BOTTOM - (BOTTOM - TOP) * percent / 100:.1f}"
            for x, percent in zip(xs, percents, strict=True)
            if percent is not None
        ]
        # A lone point is drawn only if a line leads to it.
        return " ".join(spots[:1] + spots)

    win_rate = points([form.win_rate for form in forms])
    accuracy = points([form.accuracy for form in forms])
    dates = date_ticks(xs, [form.at.date() for form in forms])
    return Trend(forms[0], forms[-1], win_rate, accuracy, dates)
