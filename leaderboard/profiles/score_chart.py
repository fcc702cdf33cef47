"""Scores against par, laid out for an SVG: a stem from the line of par to each game's result."""

from dataclasses import dataclass
from math import copysign, sqrt

from game.models import Game, GameQuerySet

from .axis import Tick, date_ticks, spread
from .record import latest

GAMES_DRAWN = 30
GRIDLINES = (400, 100, 0, -100, -400, -900)
# The axis reaches at least this far on both sides of par.
LEAST_REACH = 100
# In the units of the template's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 56, 316, 10, 144


@dataclass(frozen=True)
class Stem:
    game: Game
    x: float
    y: float


@dataclass(frozen=True)
class Chart:
    stems: list[Stem]
    dates: list[Tick]
    par_y: float
    gridlines: list[tuple[int, float]]
    at_par_or_better: int


def chart_of(counted: GameQuerySet) -> Chart | None:
    games = latest(counted)[:GAMES_DRAWN].current()[::-1]
    if not games:
        return None
    margins = [game.score - game.deal.par for game in games]
    high, low = max(LEAST_REACH, *margins), min(-LEAST_REACH, *margins)

    def y_of(margin: int) -> float:
        share = (_stretched(high) - _stretched(margin)) / (_stretched(high) - _stretched(low))
        return round(TOP + (BOTTOM - TOP) * share, 1)

    xs = spread(len(games), LEFT, RIGHT)
    return Chart(
        stems=list(map(Stem, games, xs, map(y_of, margins))),
        dates=date_ticks(xs, [(game.ended_at or game.deadline).date() for game in games]),
        par_y=y_of(0),
        gridlines=[(margin, y_of(margin)) for margin in GRIDLINES if low <= margin <= high],
        at_par_or_better=sum(margin >= 0 for margin in margins),
    )


def _stretched(margin: int) -> float:
    """Wins lie tens of points from par and losses hundreds: a square root shows both."""
    return copysign(sqrt(abs(margin)), margin)
