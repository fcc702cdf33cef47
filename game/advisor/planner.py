"""Carry the best labellings along a game, and look ahead from them.

Every answer is a function of its arguments alone, so the caches only save time.
"""

from collections import Counter
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.engine import RANKS, STOCK_CARDS, STOCK_SIZE

from .kernels.labels import Labellings, Values, relabel
from .kernels.network import Networks, new_scratch, probability
from .kernels.replies import expected_chance, replies
from .labellings import codes, exact_labellings, safe_placements
from .tables import History, Table, pile_of, rank_of

_CACHED = 4096
_FAINT = 1e-6  # only a proved loss is given 0
_SAME_CHANCE = 1e-4
_CRISIS_PLACEMENTS = 24


class Effort(NamedTuple):
    keep: int = 32
    swaps: int = 4
    hard: float = 3.0
    hard_swaps: int = 16
    lines: int = 4
    margin: float = 1.5
    look: int = 4
    deep: float = 0.0
    deep_lines: int = 2
    deep_margin: float = 0.3
    deep_replies: int = 1
    lazy: bool = False
    crisis: float = 0.0


class Pool(NamedTuple):
    """The best labellings known for a table, best first. It is empty only if none exists."""

    labellings: Labellings
    log_odds: Values


class Line(NamedTuple):
    """Some pile plays and then a place for the turned card, told by the table that they leave."""

    table: Table
    estimate: float


class Planner:
    def __init__(self, networks: Networks, effort: Effort) -> None:
        self.networks, self.effort = networks, effort
        self.pool = lru_cache(_CACHED)(self._pool)
        self.outlook = lru_cache(_CACHED)(self._outlook)

    def pool_during(self, history: History, table: Table) -> Pool:
        """The pool of a table that may have had pile plays since the last placement."""
        return self.pool(history if table == history[-1] else (*history, table))

    def best_line(
        self, history: History, table: Table, turned: str, peeked: str | None
    ) -> Line | None:
        """None is a proof that every way to place the turned card locks the piles."""
        effort = self.effort
        lines = [
            Line(goal, self.outlook((*history, goal), 1, peeked))
            for goal in self._candidates(history, table, turned)
        ]
        if not lines:
            return None
        lines.sort(key=lambda line: -line.estimate)
        best = lines[0].estimate
        if best < effort.deep:
            risk = (1 - best) * (1 + effort.deep_margin)
            close = [line for line in lines[: effort.deep_lines] if 1 - line.estimate <= risk]
            if len(close) > 1:
                return max(close, key=lambda line: self.outlook((*history, line.table), 2, peeked))
        equal = [line for line in lines if line.estimate >= best - _SAME_CHANCE * best]
        return max(equal, key=lambda line: _is_direct(line.table))

    def _pool(self, history: History) -> Pool:
        table = history[-1]
        if not table:
            return Pool(np.zeros((1, 0), np.int8), np.zeros(1))
        earlier = self.pool(history[:-1])
        if not len(earlier.log_odds):
            return earlier
        pool = self._relabel(table, earlier.labellings, self.effort.swaps)
        if not len(pool.log_odds) or pool.log_odds[0] < self.effort.hard:
            seeds = np.concatenate([pool.labellings, exact_labellings(table, self.effort.keep)])
            pool = self._relabel(table, seeds, self.effort.hard_swaps)
        return pool

    def _relabel(self, table: Table, seeds: Labellings, swaps: int) -> Pool:
        found, log_odds = relabel(self.networks, new_scratch(), codes(table), seeds, swaps)
        best = (-log_odds).argsort(kind="stable")[: self.effort.keep]
        return Pool(found[best], log_odds[best])

    def _outlook(self, history: History, depth: int, peeked: str | None) -> float:
        """The estimate after `depth` unknown cards, and before them the peeked one."""
        table, pool = history[-1], self.pool(history)
        if not len(pool.log_odds) or len(table) == STOCK_SIZE:
            return float(len(pool.log_odds) > 0)
        if peeked:
            return self._after_reply(history, peeked, depth, 2)
        if depth == 1:
            labellings = pool.labellings[: self.effort.look]
            estimate = expected_chance(self.networks, new_scratch(), codes(table), labellings)
        else:
            unseen = Counter(STOCK_CARDS) - Counter(map(rank_of, table))
            estimate = (
                sum(
                    copies * self._after_reply(history, rank, depth - 1, self.effort.deep_replies)
                    for rank, copies in unseen.items()
                )
                / unseen.total()
            )
        return max(estimate, _FAINT)

    def _after_reply(self, history: History, rank: str, depth: int, tries: int) -> float:
        goals = self._candidates(history, history[-1], rank)[:tries]
        return max((self.outlook((*history, goal), depth, None) for goal in goals), default=0.0)

    def _candidates(self, history: History, table: Table, turned: str) -> list[Table]:
        """The few tables worth a closer look, likeliest first."""
        effort, pool = self.effort, self.pool_during(history, table)
        if not len(pool.log_odds):
            return []
        goals, log_odds = replies(
            self.networks,
            new_scratch(),
            codes(table),
            pool.labellings,
            RANKS.index(turned),
            effort.lazy,
        )
        order = (-log_odds).argsort(kind="stable")
        best = log_odds[order[0]] if len(order) else -np.inf
        found: dict[Table, None] = {}
        for index in order:
            if len(found) == effort.lines or log_odds[index] < best - effort.margin:
                break
            found.setdefault(goals[index].tobytes())
        direct = order[goals[order, -1] < STOCK_SIZE][:1]
        if len(direct) and probability(log_odds[direct[0]]) > 1 - 10 * _SAME_CHANCE:
            found.setdefault(goals[direct[0]].tobytes())
        if best >= effort.crisis:
            return list(found)

        # The pool was chosen before this card was known, and has no good place for it.
        found |= dict.fromkeys(islice(safe_placements(table, turned), _CRISIS_PLACEMENTS))
        ranked = sorted(found, key=lambda goal: -self.pool((*history, goal)).log_odds[0])
        return ranked[: effort.lines]


def _is_direct(goal: Table) -> bool:
    return pile_of(goal[-1]) is None
