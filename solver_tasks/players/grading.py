"""A deal's difficulty, by how often a weak and erratic player wins it."""

from game.engine import Level, check_deal

GRADES = (1, 2, 3, 4, 5)
GAMES = 200

# The share of games won that divides random deals into fifths. benchmarks/strength.py prints them.
_EDGES = {
    Level.CLASSIC: (0.7, 0.55, 0.4, 0.25),
    Level.PEEK: (0.7, 0.55, 0.4, 0.25),
}


def ease(deal: str, level: Level) -> float:
    """The share of its games on this deal that the grader wins."""
    from .one_plan import GRADER

    return GRADER.win_rate(check_deal(deal), Level(level), GAMES)


def grade(deal: str, level: Level) -> int:
    """From 1 (easy) to 5 (hard), always the same for the same deal and level."""
    return grade_of(ease(deal, level), level)


def grade_of(share: float, level: Level) -> int:
    return GRADES[sum(share < edge for edge in _EDGES[Level(level)])]
