"""Choose the plan to show: the one already on the table, unless another is clearly better."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.engine import STOCK_SIZE

from ..encoding import History, Table, passed_over, rank_of, slot_for
from ..kernels.labels import Labellings, Values, relabel
from ..kernels.network import new_scratch
from ..kernels.plans import ALL_SLOTS
from ..proving.prover import Prover, codes
from .planner import CACHED_TABLES, RECENT_TABLES, Planner

# What a change must gain, in the chance of winning by a plan that is never changed again:
# so much for changing anything, and so much for each card.
_ANY_TOLD, _EACH_TOLD = 0.15, 0.04
_ANY_MARK, _EACH_MARK = 0.10, 0.10
_IDLE = 0.25  # for a card that the plan calls ready, though the move leaves it where it is
_OWN_MARK = 0.02  # for a parked card's mark that is not the one on its chip
_SLIM_CHANCES = 0.03  # the weight of a chance's logarithm, which tells 5% from 0.1%

_ROUNDS, _ROUNDS_WITH_MARKS = 3, 8
_STEPS = 4000


class Preference(NamedTuple):
    """What a plan should keep to. Cards are indexes into the table."""

    told: bytes  # the slots of the plan that was last shown
    marks: tuple[tuple[int, int], ...] = ()  # the player's own, as (card, slot)


class Fit(NamedTuple):
    plan: bytes  # a slot for each card
    price: float  # of all that it changes; nought if it keeps the whole preference


class PlanChooser:
    def __init__(self, planner: Planner) -> None:
        self.planner = planner
        self.last_shown = lru_cache(CACHED_TABLES)(self._last_shown)
        self.closest = lru_cache(RECENT_TABLES)(self._closest)

    def _last_shown(self, history: History) -> bytes:
        """The plan that hints have come to, had one been asked for at every move."""
        fit = (
            self.closest(history, Preference(self.last_shown(history[:-1])), True)
            if history[-1]
            else None
        )
        return fit.plan if fit else b""

    def _closest(self, history: History, preference: Preference, just_placed: bool) -> Fit | None:
        """The best plan for the last table, after paying for its changes."""
        table, pool = history[-1], self.planner.pool(history)
        if not len(pool.log_odds):
            return None
        search = _Search(self.planner, table, preference, passed_over(table) if just_placed else [])
        search.rate(search.keeping_all())
        if not search.beats(pool.best):
            search.rate(search.keeping_most(pool.labellings[0]))
            search.climb()
            search.add(pool.labellings, pool.log_odds)
            search.climb()
        return search.best()

    def as_marked(self, table: Table, steps: Mapping[int, int], best: bytes) -> bytes:
        """The plan of marks on every parked card, without a clash, unless `best` clearly gains."""
        plan = bytes(
            slot_for(rank_of(code), str(steps[card])) if card in steps else code
            for card, code in enumerate(table)
        )
        gain = self._worth_of(table, best) - self._worth_of(table, plan)
        return best if gain > _OWN_MARK else plan

    def _worth_of(self, table: Table, plan: bytes) -> float:
        plans = np.frombuffer(plan, np.int8).reshape(1, -1).copy()
        log_odds = relabel(self.planner.networks, new_scratch(), codes(table), plans, 0)[1]
        return float(_worth(log_odds)[0])


def _worth(log_odds: Values) -> Values:
    log_chance = -np.logaddexp(0, -log_odds)
    worth: Values = np.exp(log_chance) + _SLIM_CHANCES * log_chance
    return worth


class _Search:
    """The plans met so far for one table, each with its worth less its price."""

    def __init__(
        self, planner: Planner, table: Table, preference: Preference, idle: list[tuple[int, int]]
    ) -> None:
        self.networks, self.table = planner.networks, table
        self.rounds = _ROUNDS_WITH_MARKS if preference.marks else _ROUNDS
        marked = dict(preference.marks)
        told = [(card, slot) for card, slot in enumerate(preference.told) if card not in marked]
        self.pins = [pin for pin in (*preference.marks, *told) if table[pin[0]] >= STOCK_SIZE]
        self.marks, self.told, self.idle = (
            np.array(pairs, np.int64).reshape(-1, 2).T for pairs in (preference.marks, told, idle)
        )
        self.prover = Prover(_STEPS)
        self.fit: Fit | None = None
        self.score, self.climbed = -np.inf, b""

    def keeping_all(self) -> Labellings:
        allowed = np.full(len(self.table), ALL_SLOTS)
        for card, slot in self.pins:
            allowed[card] = 1 << slot
        return self.prover.search(self.table, 4, allowed).labellings

    def keeping_most(self, plan: Labellings) -> Labellings:
        """Bend a sound plan to each preference that still can be met: marks first, oldest first."""
        allowed = np.full(len(self.table), ALL_SLOTS)
        for card, slot in self.pins:
            allowed[card] = 1 << slot
            if plan[card] != slot:
                if len(found := self.prover.search(self.table, 1, allowed).labellings):
                    plan = found[0]
                else:
                    allowed[card] = ALL_SLOTS
        return plan[np.newaxis]

    def rate(self, plans: Labellings, swaps: int = 0) -> None:
        if len(plans):
            self.add(*relabel(self.networks, new_scratch(), codes(self.table), plans, swaps))

    def add(self, plans: Labellings, log_odds: Values) -> None:
        told, marks, idle = (
            (plans[:, cards] == slots).sum(axis=1)
            for cards, slots in (self.told, self.marks, self.idle)
        )
        told, marks = self.told.shape[1] - told, self.marks.shape[1] - marks
        prices = (
            _ANY_TOLD * (told > 0)
            + _EACH_TOLD * told
            + _ANY_MARK * (marks > 0)
            + _EACH_MARK * marks
            + _IDLE * idle
        )
        scores = _worth(log_odds) - prices
        if scores[best := scores.argmax()] > self.score:
            self.fit, self.score = Fit(plans[best].tobytes(), float(prices[best])), scores[best]

    def climb(self) -> None:
        """Try every swap in the best plan, for as long as one improves it."""
        for _ in range(self.rounds):
            plan = self.best().plan
            if plan != self.climbed:
                self.climbed = plan
                self.rate(np.frombuffer(plan, np.int8).reshape(1, -1).copy(), swaps=1)

    def beats(self, log_odds: float) -> bool:
        """Whether the preference is kept whole, by a plan that no change could improve enough."""
        kept = self.fit is not None and not self.fit.price
        return kept and bool(self.score >= _worth(np.array(log_odds)) - _ANY_TOLD - _EACH_TOLD)

    def best(self) -> Fit:
        assert self.fit
        return self.fit
