"""Dealing until a deal is fit to serve. It needs no Django, so any process can do it."""

from collections.abc import Collection
from typing import Any

from game.engine import Level, Position, Status, shuffled_deal

from . import players, solver

# The rarest grade takes a few dozen. So only edges that no deal meets can use these up.
MOST_SHUFFLES = 2000


class UnsoundSolution(Exception):
    """The solver claimed a win that the engine does not confirm."""


class NoFairDeal(Exception):
    """No shuffle gave a deal of a wanted grade."""


def deal_until_fair(level: Level, grades: Collection[int]) -> dict[str, Any]:
    for _ in range(MOST_SHUFFLES):
        if fields := fields_if_fair(shuffled_deal(), level, grades):
            return fields
    raise NoFairDeal(level, sorted(grades))


def fields_if_fair(cards: str, level: Level, grades: Collection[int]) -> dict[str, Any] | None:
    """Those of a deal of one of these grades that the solver wins, and the advisor unseen."""
    if not (grade := players.grade(cards, level, grades)):
        return None
    advised = players.play_advisor(cards, level)
    if advised.status is not Status.WON:
        return None
    start = Position.start(cards, level)
    solution = solver.solve(start)
    if solution.result is not solver.Outcome.WON:
        return None
    if start.play_all(solution.moves).status is not Status.WON:
        raise UnsoundSolution
    games = advised, players.play_for_points(cards, level)
    par = max(game.score().total for game in games if game.status is Status.WON)
    return {"cards": cards, "solution": list(solution.moves), "grade": grade, "par": par}
