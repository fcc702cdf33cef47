"""Scores against par, laid out for an SVG: a stem from each deal's par to the player's score."""

from dataclasses import dataclass
from statistics import fmean

from accounts.models import User
from game.models import Game

from .record import first_attempts, latest

GAMES_DRAWN = 30
TOP_SCORE = 1000
# The plot's edges, in the units of the template's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 36, 334, 10, 150


@dataclass(frozen=True)
class Stem:
    game: Game
    x: float
    score_y: float
    par_y: float


@dataclass(frozen=True)
class Chart:
    stems: list[Stem]
    gridlines: list[tuple[int, float]]
    mean_above_par: int
    at_par_or_better: int


def chart_of(player: User) -> Chart | None:
    games = list(latest(first_attempts(player))[:GAMES_DRAWN])[::-1]
    if not games:
        return None
    step = (RIGHT - LEFT) / len(games)
    return Chart(
        stems=[
            Stem(game, round(LEFT + (index + 0.5) * step, 1), _y(game.score), _y(game.deal.par))
            for index, game in enumerate(games)
        ],
        gridlines=[(score, _y(score)) for score in range(0, TOP_SCORE + 1, 250)],
        mean_above_par=round(fmean(game.score - game.deal.par for game in games)),
        at_par_or_better=sum(game.score >= game.deal.par for game in games),
    )


def _y(score: int) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * score / TOP_SCORE, 1)
