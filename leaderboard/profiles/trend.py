"""Accuracy and win rate over time, laid out for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.study.progress import Form

# The plot's edges, in the units of the template's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 38, 330, 10, 110


@dataclass(frozen=True)
class Trend:
    first: Form
    last: Form
    # A polyline's points.
    win_rate: str
    accuracy: str


def trend_of(forms: Sequence[Form]) -> Trend | None:
    if not forms:
        return None
    step = (RIGHT - LEFT) / max(1, len(forms) - 1)

    def points(percents: Sequence[int | None]) -> str:
        spots = [
            f"{LEFT + index * step:.1f},{BOTTOM - (BOTTOM - TOP) * percent / 100:.1f}"
            for index, percent in enumerate(percents)
            if percent is not None
        ]
        # A lone point is drawn only if a line leads to it.
        return " ".join(spots[:1] + spots)

    win_rate = points([form.win_rate for form in forms])
    return Trend(forms[0], forms[-1], win_rate, points([form.accuracy for form in forms]))
