"""A try is a contest between a player and a puzzle. On this scale, 400 ahead wins about 9 in 10."""

from typing import NamedTuple

from openskill.models import BradleyTerryFull

_MODEL = BradleyTerryFull(beta=120.0, tau=6.0)


class Rating(NamedTuple):
    rating: float
    deviation: float


NEWCOMER = Rating(1000.0, 300.0)
UNTRIED_DEVIATION = 200.0


def after_contest(player: Rating, puzzle: Rating, solved: bool) -> tuple[Rating, Rating]:
    teams = [[_MODEL.rating(*each)] for each in (player, puzzle)]
    [solver], [posed] = _MODEL.rate(teams, ranks=[0, 1] if solved else [1, 0])
    return Rating(solver.mu, solver.sigma), Rating(posed.mu, posed.sigma)
