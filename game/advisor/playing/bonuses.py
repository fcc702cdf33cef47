"""How many more cards a table is likely to take straight from the stock.

A second network values plans in bonuses. It has the first one's shape, so the same kernels run it.
Only differences between tables of one length mean anything.
"""

from collections import Counter
from functools import lru_cache

import numpy as np

from game.engine import RANKS, STOCK_SIZE

from ..encoding import History, Table, ending_in, unseen_ranks
from ..kernels.labels import Codes, Labellings, Values, relabel
from ..kernels.network import Networks, new_scratch
from ..kernels.replies import replies
from ..proving.prover import codes
from .planner import CACHED_TABLES, RECENT_TABLES, Planner

_POOL, _SWAPS = 16, 3  # labellings kept for a table, and those in which every swap is tried
_SAFEST = 4  # of the labellings that are best for winning, which propose lines too
_LINES, _MARGIN = 3, 0.8  # that get a look ahead, if at most so far behind the best
_LOOK = 4  # labellings that it draws on
_NO_PLACE = -5.0  # the worth of a card that fits none of them


class Bonuses:
    def __init__(self, networks: Networks, planner: Planner) -> None:
        self.networks, self.planner = networks, planner
        self.worth = lru_cache(RECENT_TABLES)(self._worth)
        self._pool = lru_cache(CACHED_TABLES)(self._best_labellings)

    def richest(self, history: History, table: Table, turned: str) -> list[Table]:
        """The few tables that promise most once the turned card is placed."""
        safest = self.planner.pool_during(history, table).labellings[:_SAFEST]
        labellings = np.concatenate([self._pool(ending_in(history, table)), safest])
        goals, worths = self._replies(table, labellings, turned)
        order = (-worths).argsort(kind="stable")
        close = goals[order[worths[order] >= worths.max(initial=-np.inf) - _MARGIN]]
        return list(dict.fromkeys(goal.tobytes() for goal in close))[:_LINES]

    def _worth(self, history: History, peeked: str | None) -> float:
        """The last card's bonus, and those to come after the best reply to the next card."""
        table = history[-1]
        earned = float(table[-1] < STOCK_SIZE)
        if len(table) == STOCK_SIZE:
            return earned
        labellings = self._pool(history)[:_LOOK]
        coming = Counter(peeked) if peeked else unseen_ranks(table)
        to_come = 0.0
        for rank, copies in coming.items():
            worths = self._replies(table, labellings, rank)[1]
            to_come += copies * (float(worths.max()) if len(worths) else _NO_PLACE)
        return earned + to_come / coming.total()

    def _replies(self, table: Table, labellings: Labellings, rank: str) -> tuple[Codes, Values]:
        goals, values = replies(
            self.networks, new_scratch(), codes(table), labellings, RANKS.index(rank)
        )
        return goals, values + (goals[:, -1] < STOCK_SIZE)

    def _best_labellings(self, history: History) -> Labellings:
        if not history[-1]:
            return np.zeros((1, 0), np.int8)
        found = self._relabel(history[-1], self._pool(history[:-1]))
        if len(found):
            return found
        return self._relabel(history[-1], self.planner.pool(history).labellings)

    def _relabel(self, table: Table, seeds: Labellings) -> Labellings:
        if not len(seeds):
            return np.zeros((0, len(table)), np.int8)
        found, values = relabel(self.networks, new_scratch(), codes(table), seeds, _SWAPS)
        return found[(-values).argsort(kind="stable")[:_POOL]]
