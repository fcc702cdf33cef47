"""A deal's difficulty, by how often a player wins it who reads the chips and sometimes slips."""

import math
import random
from collections.abc import Collection

from game.engine import Level, Status

from .by_chips import play_by_chips, slipping

GRADES = (1, 2, 3, 4, 5)
GAMES = 40
SLIPS = 0.25

# By the number of piles: each grade's shares of wins lie between two neighbours here.
# `python -m benchmarks.by_eye` shows what they come to on fresh slips.
_EDGES = {4: (1.0, 0.9, 0.7, 0.5, 0.3, 0.0), 3: (1.0, 0.6, 0.4, 0.225, 0.075, 0.0)}
# In standard errors. Giving up on a good deal by mistake costs only another shuffle.
_DOUBT = 1.5


def grade(deal: str, level: Level, wanted: Collection[int] = GRADES) -> int | None:
    """From 1 (easy) to 5 (hard), always the same for the same deal and level.

    None as soon as the deal looks unlikely to be of a wanted grade.
    """
    edges = _EDGES[len(Level(level).piles)]
    pick, wins = slipping(SLIPS, random.Random(deal)), 0
    for played in range(1, GAMES + 1):
        wins += play_by_chips(deal, level, pick).status is Status.WON
        hardest, easiest = (_grade_of(wins + more, edges) for more in (0, GAMES - played))
        if hardest == easiest:
            return hardest if hardest in wanted else None
        if not any(_may_lie_between(edges[each], edges[each - 1], wins, played) for each in wanted):
            break
    return None


def _grade_of(wins: int, edges: tuple[float, ...]) -> int:
    return sum(wins / GAMES < edge for edge in edges[1:]) + 1


def _may_lie_between(low: float, high: float, wins: int, played: int) -> bool:
    share = min(max(wins / played, low), high)
    return abs(wins / played - share) <= _DOUBT * math.sqrt(share * (1 - share) / played)
