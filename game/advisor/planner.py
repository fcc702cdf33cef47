"""Carry the best labellings along a game, and look one unknown card ahead from them.

Every answer is a function of its arguments alone, so the caches only save time.
"""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.engine import RANKS, STOCK_SIZE

from .kernels.labels import Labellings, Values, relabel
from .kernels.network import Networks, new_scratch
from .kernels.replies import expected_chance, replies
from .labellings import codes, exact_labellings, is_locked, safe_placements
from .tables import History, Table

_CACHED = 2048  # tables: those of about fifteen games

# How much to search.
_POOL = 32  # labellings kept for a table
_SWAPS, _HARD_SWAPS = 4, 16  # labellings in which every swap is tried
_LINES = 4  # lines that get a look ahead
_LOOK = 16  # labellings that it draws on
_PEEK_REPLIES = 2
_CRISIS_PLACEMENTS = 24
_TIES = 64

# When to search more or less, in the network's log-odds.
_CRISIS, _HARD, _NEARLY_WON = 0.0, 3.0, 7.0
_MARGIN = 1.5  # a line this far behind the best is dropped

_SAME_CHANCE = 1e-4
FAINT = 1e-6  # the least estimate for a table that is not proved locked
_PARKED_CODES = bytes(range(STOCK_SIZE, 256))


class Pool(NamedTuple):
    """The best labellings known for a table, best first. It is empty if none was found."""

    labellings: Labellings
    log_odds: Values

    @property
    def best(self) -> float:
        return float(self.log_odds[0]) if len(self.log_odds) else -np.inf


class Line(NamedTuple):
    """Some pile plays and then a place for the turned card, told by the table that they leave."""

    table: Table
    estimate: float


class Planner:
    def __init__(self, networks: Networks) -> None:
        self.networks = networks
        self.pool = lru_cache(_CACHED)(self._pool)
        self.outlook = lru_cache(_CACHED)(self._outlook)

    def pool_during(self, history: History, table: Table) -> Pool:
        """The pool of a table that may have had pile plays since the last placement."""
        return self.pool(history if table == history[-1] else (*history, table))

    def best_line(
        self, history: History, table: Table, turned: str, peeked: str | None
    ) -> Line | None:
        """None if no way was found to place the turned card without a lock."""
        lines = [
            Line(goal, self.outlook((*history, goal), peeked))
            for goal in self._candidates(history, table, turned)
        ]
        if peeked and lines and not any(line.estimate for line in lines):
            others = islice(safe_placements(table, turned), _CRISIS_PLACEMENTS)
            lines += [Line(goal, self.outlook((*history, goal), peeked)) for goal in others]
        if not lines:
            return None
        lines.sort(key=lambda line: -line.estimate)
        equal = [line for line in lines if line.estimate >= lines[0].estimate * (1 - _SAME_CHANCE)]
        return max(equal, key=lambda line: _points(line.table))

    def _pool(self, history: History) -> Pool:
        table = history[-1]
        if not table:
            return Pool(np.zeros((1, 0), np.int8), np.zeros(1))
        earlier = self.pool(history[:-1])
        if not len(earlier.log_odds):
            return earlier  # no move undoes a lock, and a search that gave up is not repeated
        pool = self._relabel(table, earlier.labellings, _SWAPS)
        if pool.best < _HARD:
            seeds = np.concatenate([pool.labellings, exact_labellings(table, _POOL)])
            pool = self._relabel(table, seeds, _HARD_SWAPS)
        return pool

    def _relabel(self, table: Table, seeds: Labellings, swaps: int) -> Pool:
        found, log_odds = relabel(self.networks, new_scratch(), codes(table), seeds, swaps)
        best = (-log_odds).argsort(kind="stable")[:_POOL]
        return Pool(found[best], log_odds[best])

    def _outlook(self, history: History, peeked: str | None) -> float:
        """The network's estimate after the peeked card, if any, and one unknown card."""
        table, pool = history[-1], self.pool(history)
        if not len(pool.log_odds):
            return 0.0 if is_locked(table) else FAINT
        if len(table) == STOCK_SIZE:
            return 1.0
        if peeked:
            goals = self._candidates(history, table, peeked, crisis=-np.inf)[:_PEEK_REPLIES]
            return max((self.outlook((*history, goal), None) for goal in goals), default=0.0)
        labellings = pool.labellings[:_LOOK]
        return max(FAINT, expected_chance(self.networks, new_scratch(), codes(table), labellings))

    def _candidates(
        self, history: History, table: Table, turned: str, crisis: float = _CRISIS
    ) -> list[Table]:
        """The few tables worth a closer look, likeliest first."""
        pool = self.pool_during(history, table)
        if not len(pool.log_odds):
            return []
        goals, log_odds = replies(
            self.networks, new_scratch(), codes(table), pool.labellings, RANKS.index(turned)
        )
        order = (-log_odds).argsort(kind="stable")
        best = log_odds.max(initial=-np.inf)
        if best > _NEARLY_WON:
            safe = [goal.tobytes() for goal in goals[order[log_odds[order] > _NEARLY_WON][:_TIES]]]
            return list(dict.fromkeys([safe[0], max(safe, key=_points)]))

        close = goals[order[log_odds[order] >= best - _MARGIN]]
        found = list(dict.fromkeys(goal.tobytes() for goal in close))[:_LINES]
        if found and best >= crisis:
            return found
        # The pool was chosen before this card was known, and has no good place for it.
        wider = dict.fromkeys([*found, *islice(safe_placements(table, turned), _CRISIS_PLACEMENTS)])
        return sorted(wider, key=lambda goal: -self.pool((*history, goal)).best)[:_LINES]


def _points(goal: Table) -> tuple[bool, int]:
    """Between equal chances: the bonus for a card straight from the stock, then cards home."""
    return goal[-1] < STOCK_SIZE, len(goal.translate(None, _PARKED_CODES))
