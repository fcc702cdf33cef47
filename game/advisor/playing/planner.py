"""Carry the best labellings along a game, and look one unknown card ahead from them.

Every answer is a function of its arguments alone, so the caches only save time.
"""

import math
from functools import lru_cache
from itertools import islice
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from game.engine import PILES, RANKS, STOCK_SIZE

from ..encoding import History, Table, ending_in, pile_of, unseen_ranks
from ..kernels.labels import Codes, Labellings, Values, relabel
from ..kernels.network import Networks, new_scratch
from ..kernels.replies import expected_chance, replies
from ..proving.prover import Prover, codes, is_locked

CACHED_TABLES = 2048  # those of about fifteen games
RECENT_TABLES = 256

# How much to search.
_POOL = 32  # labellings kept for a table
_SWAPS, _HARD_SWAPS, _CRISIS_SWAPS = 4, 16, 7  # labellings in which every swap is tried
_LINES = 4  # lines that get a look ahead
_PLANNED_LINES = 3  # and those that follow a given plan
_LOOK = 16  # labellings that it draws on
_PEEK_REPLIES, _PEEK_PLACEMENTS = 2, 8
_CRISIS_PLACEMENTS = 24  # that get a glance when the pool has no good place for a card
_GLANCE_SEEDS, _GLANCE_SWAPS = 8, 2
_STEPS_FOR_MORE = 2000  # to look for other labellings of a table that has some
_CRISIS_STEPS, _PEEK_STEPS = 30_000, 5000
_TIES = 64
_RIVALS = 3  # lines that get a second unknown card, on three piles
_SECOND_LOOK = 5  # labellings that it draws on

# When to search more or less, in the network's log-odds.
_CRISIS, _HARD, _NEARLY_WON = 0.0, 3.0, 7.0
_MARGIN = 1.5  # a line this far behind the best is dropped
_CLOSE = 0.17  # and one this near is a rival

_DOUBT = 0.95  # the estimate under which rivals are looked for
_SAME_CHANCE = 1e-4
FAINT = 1e-6  # the least estimate for a table that is not proved locked
_TINY = 1e-12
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


class PlannedLine(NamedTuple):
    """A line with the plan that is shown for it: a slot for each card of its table."""

    table: Table
    estimate: float
    plan: bytes


class Planner:
    def __init__(self, networks: Networks) -> None:
        self.networks, self.piles = networks, int(networks["piles"][0])
        self.pool = lru_cache(CACHED_TABLES)(self._pool)
        self.outlook = lru_cache(CACHED_TABLES)(self._outlook)
        self.best_line = lru_cache(RECENT_TABLES)(self._best_line)
        self._carried = lru_cache(RECENT_TABLES)(self._carry)
        self._ahead = lru_cache(RECENT_TABLES)(self._outlook_ahead)

    def pool_during(self, history: History, table: Table) -> Pool:
        """The pool of a table that may have had pile plays since the last placement."""
        return self.pool(ending_in(history, table))

    def replies(self, table: Table, labellings: Labellings, rank: str) -> tuple[Codes, Values]:
        """The tables to which these labellings lead with one more card, and their log-odds."""
        return replies(self.networks, new_scratch(), codes(table), labellings, RANKS.index(rank))

    def goals_by(self, plan: bytes, table: Table, turned: str) -> list[Table]:
        """The best few tables that one plan leads to."""
        labellings = np.frombuffer(plan, np.int8).reshape(1, -1).copy()
        goals, log_odds = self.replies(table, labellings, turned)
        likeliest = (goal.tobytes() for goal in goals[(-log_odds).argsort(kind="stable")])
        return list(dict.fromkeys(likeliest))[:_PLANNED_LINES]

    def plans_with(self, history: History, seeds: Labellings) -> Labellings:
        """The last table's pool, and what another table's labellings come to on it, best first."""
        own, others = self.pool(history), self._relabel(history[-1], seeds, _GLANCE_SWAPS)
        if not len(own.log_odds):
            return others.labellings
        log_odds = np.concatenate([own.log_odds, others.log_odds])
        plans = np.concatenate([own.labellings, others.labellings])
        return plans[(-log_odds).argsort(kind="stable")]

    def outlook_by(self, table: Table, labellings: Labellings) -> float:
        """The estimate after one unknown card, for a player who keeps to one of these plans."""
        if len(table) == STOCK_SIZE:
            return 1.0
        return self._expected(table, Pool(labellings, np.zeros(len(labellings))))

    def places_for(self, history: History, rank: str) -> dict[int | None, float]:
        """A quick estimate for each pile on which this rank could go next; None is for home."""
        table, labellings = history[-1], self.pool(history).labellings[:_LOOK]
        goals, log_odds = self.replies(table, labellings, rank)
        worst_first = log_odds.argsort(kind="stable")
        return {
            pile_of(int(goals[at, -1])): 1 / (1 + math.exp(-log_odds[at])) for at in worst_first
        }

    def _best_line(
        self, history: History, table: Table, turned: str, peeked: str | None
    ) -> Line | None:
        """None if no way was found to place the turned card without a lock."""
        lines = [
            Line(goal, self.outlook((*history, goal), peeked))
            for goal in self._candidates(history, table, turned)
        ]
        if peeked and lines and not any(line.estimate for line in lines):
            prover = Prover(_LINES * _PEEK_STEPS)
            others = islice(prover.safe_placements(table, turned, self.piles), _CRISIS_PLACEMENTS)
            roomy = (
                goal for goal in others if any(prover.safe_placements(goal, peeked, self.piles))
            )
            lines += [
                Line(goal, self.outlook((*history, goal), peeked)) for goal in islice(roomy, _LINES)
            ]
        if not lines:
            return None
        lines.sort(key=lambda line: -line.estimate)
        if len(rivals := self._rivals(lines)) > 1:
            return self._after_a_second_look(history, rivals)
        equal = [line for line in lines if line.estimate >= lines[0].estimate * (1 - _SAME_CHANCE)]
        return max(equal, key=lambda line: _points(line.table))

    def _rivals(self, lines: list[Line]) -> list[Line]:
        """Lines too close to call. With four piles, a second look would save almost no game."""
        best = lines[0]
        if self.piles == len(PILES) or best.estimate > _DOUBT or len(best.table) >= STOCK_SIZE - 1:
            return []
        least = best.estimate - _CLOSE * best.estimate * (1 - best.estimate)
        return [line for line in lines[:_RIVALS] if line.estimate > max(least, FAINT)]

    def _after_a_second_look(self, history: History, rivals: list[Line]) -> Line:
        """Its estimate stays on the first look's scale: the leader's, and what it gains on that."""
        chances = [self._two_ahead((*history, line.table)) for line in rivals]
        best = int(np.argmax(chances))
        return Line(
            rivals[best].table, min(_DOUBT, rivals[0].estimate + chances[best] - chances[0])
        )

    def _two_ahead(self, history: History) -> float:
        table, labellings = history[-1], self.pool(history).labellings[:_LOOK]
        coming, total = unseen_ranks(table), 0.0
        for rank, copies in coming.items():
            goals, log_odds = self.replies(table, labellings, rank)
            if len(goals):
                goal = goals[log_odds.argmax()].tobytes()
                pool = self._relabel(goal, labellings, _GLANCE_SWAPS)
                total += copies * self._expected(goal, pool, _SECOND_LOOK)
        return total / coming.total()

    def _pool(self, history: History) -> Pool:
        table = history[-1]
        if not table:
            return Pool(np.zeros((1, 0), np.int8), np.zeros(1))
        earlier = self.pool(history[:-1])
        if not len(earlier.log_odds):
            return earlier  # no move undoes a lock, and a search that gave up is not repeated
        pool = self._carried(history)
        if pool.best < _HARD:
            steps = _STEPS_FOR_MORE if len(pool.log_odds) else None
            fresh = Prover(steps).search(table, _POOL).labellings
            seeds = np.concatenate([pool.labellings, fresh])
            # In a long crisis every table is hard, and each builds on the search of the last.
            swaps = _HARD_SWAPS if earlier.best >= _CRISIS else _CRISIS_SWAPS
            pool = self._relabel(table, seeds, swaps)
        return pool

    def _carry(self, history: History) -> Pool:
        """The pool of the table before, fitted to this one with little search."""
        return self._relabel(history[-1], self.pool(history[:-1]).labellings, _SWAPS)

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
            goals = self._candidates(history, table, peeked, ahead=True)[:_PEEK_REPLIES]
            return max((self._ahead((*history, goal)) for goal in goals), default=0.0)
        return self._expected(table, pool)

    def _outlook_ahead(self, history: History) -> float:
        """After a peeked card. So many tables come up that a hard one is spared its deep search."""
        table, pool = history[-1], self._carried(history)
        if not len(pool.log_odds) or len(table) == STOCK_SIZE:
            return self.outlook(history, None)
        return self._expected(table, pool)

    def _expected(self, table: Table, pool: Pool, look: int = _LOOK) -> float:
        labellings = pool.labellings[:look]
        opinions = [
            expected_chance(self.networks[index:], new_scratch(), codes(table), labellings)
            for index in range(len(self.networks))
        ]
        return max(FAINT, _agreed(opinions))

    def _candidates(
        self, history: History, table: Table, turned: str, *, ahead: bool = False
    ) -> list[Table]:
        """The few tables worth a closer look, likeliest first. `ahead` is for a peeked card."""
        pool = self.pool_during(history, table)
        if not len(pool.log_odds):
            return []
        goals, log_odds = self.replies(table, pool.labellings, turned)
        order = (-log_odds).argsort(kind="stable")
        best = log_odds.max(initial=-np.inf)
        if best > _NEARLY_WON:
            sure = [goal.tobytes() for goal in goals[order[log_odds[order] > _NEARLY_WON][:_TIES]]]
            return list(dict.fromkeys([sure[0], max(sure, key=_points)]))

        close = goals[order[log_odds[order] >= best - _MARGIN]]
        found = list(dict.fromkeys(goal.tobytes() for goal in close))[:_LINES]
        if found and (ahead or best >= _CRISIS):
            return found
        # The pool was chosen before this card was known, and has no good place for it.
        prover = Prover(_PEEK_STEPS if ahead else _CRISIS_STEPS)
        safe = islice(
            prover.safe_placements(table, turned, self.piles),
            _PEEK_PLACEMENTS if ahead else _CRISIS_PLACEMENTS,
        )
        others = [goal for goal in safe if goal not in found]
        others.sort(key=lambda goal: -self._glance(goal, pool, prover))
        if ahead:
            return others
        wider = [*found, *others[:_LINES]]
        return sorted(wider, key=lambda goal: -self.pool((*history, goal)).best)[:_LINES]

    def _glance(self, goal: Table, earlier: Pool, prover: Prover) -> float:
        """A quick guess at the best log-odds of a table that is one card longer than the pool's."""
        carried = self._relabel(goal, earlier.labellings[:_GLANCE_SEEDS], 0).labellings
        fresh = prover.search(goal, _GLANCE_SEEDS).labellings
        return self._relabel(goal, np.concatenate([carried, fresh]), _GLANCE_SWAPS).best


def _agreed(chances: list[float]) -> float:
    """Their mean in log-odds."""
    if len(chances) == 1:
        return chances[0]
    winning = geometric_mean(max(FAINT, chance) for chance in chances)
    return winning / (winning + geometric_mean(max(_TINY, 1 - chance) for chance in chances))


def _points(goal: Table) -> tuple[bool, int]:
    """Between equal chances: the bonus for a card straight from the stock, then cards home."""
    return goal[-1] < STOCK_SIZE, len(goal.translate(None, _PARKED_CODES))
