"""A deal's difficulty, by how often a weak and erratic player wins it."""

from game.engine import Level, check_deal

GRADES = (1, 2, 3, 4, 5)
GAMES = 200

# The shares of games won that divide random deals into fifths, by the number of piles. They
# depend on the weights: `benchmarks/strength.py grades` prints them.
_EDGES = {4: (0.825, 0.73, 0.63, 0.51), 3: (0.16, 0.095, 0.05, 0.02)}


def ease(deal: str, level: Level) -> float:
    """The share of its games on this deal that the grader wins."""
    from .one_plan import GRADER

    return GRADER.win_rate(check_deal(deal), Level(level), GAMES)


def grade(deal: str, level: Level) -> int:
    """From 1 (easy) to 5 (hard), always the same for the same deal and level."""
    return grade_of(ease(deal, level), level)


def grade_of(share: float, level: Level) -> int:
    return GRADES[sum(share < edge for edge in _EDGES[len(Level(level).piles)])]
