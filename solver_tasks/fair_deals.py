"""Dealing until a deal is fit to serve. It needs no Django, so any process can do it."""

from collections.abc import Collection
from typing import Any

from game.engine import Level, Position, Status, shuffled_deal

from . import players, solver


class UnsoundSolution(Exception):
    """The solver claimed a win that the engine does not confirm."""


def deal_until_fair(level: Level, grades: Collection[int]) -> dict[str, Any]:
    """The fields of a deal of one of these grades that the solver wins, and the advisor unseen."""
    while True:
        cards = shuffled_deal()
        grade = players.grade(cards, level)
        if grade not in grades:
            continue
        advised = players.play_advisor(cards, level)
        if advised.status is not Status.WON:
            continue
        start = Position.start(cards, level)
        solution = solver.solve(start)
        if solution.result is not solver.Outcome.WON:
            continue
        if start.play_all(solution.moves).status is not Status.WON:
            raise UnsoundSolution
        games = advised, players.play_for_points(cards, level)
        par = max(game.score().total for game in games if game.status is Status.WON)
        return {"cards": cards, "solution": list(solution.moves), "grade": grade, "par": par}
