"""Accuracy over time, laid out for an SVG."""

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
    line: str  # a polyline's points
    dates: list[Tick]


def trend_of(forms: Sequence[Form]) -> Trend | None:
    if not forms:
        return None
    xs = spread(len(forms), LEFT, RIGHT)
    ys = (BOTTOM - (BOTTOM - TOP) * form.accuracy / 100 for form in forms)
    line = " ".join(f"{x},{y:.1f}" for x, y in zip(xs, ys, strict=True))
    return Trend(forms[0], forms[-1], line, date_ticks(xs, [form.at.date() for form in forms]))
