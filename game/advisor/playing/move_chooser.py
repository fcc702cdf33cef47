"""Choose a line and a plan together, so that one hint follows from the last.

Nothing is remembered between hints. What the last one said is worked out again from the moves.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.engine import STOCK, STOCK_CARDS, STOCK_SIZE, Marks, View

from ..encoding import RUN, History, Table, ending_in, rank_of, replay
from ..proving.marks import pins_of
from ..proving.prover import is_locked
from .model import Model
from .plan_chooser import PlanChooser, Preference
from .planner import RECENT_TABLES, Line, PlannedLine, Planner

# The share of its chance that a move may give away to keep to earlier hints, or to marks.
_FOR_EARLIER_HINTS, _FOR_MARKS = 0.0002, 0.02

Pins = tuple[tuple[int, int], ...]  # (card, slot)


class Turn(NamedTuple):
    history: History
    table: Table
    turned: str | None
    peeked: str | None

    @classmethod
    def of(cls, view: View) -> "Turn":
        return cls(*replay(view), view.turned, view.next)

    @classmethod
    def before(cls, view: View) -> "Turn":
        """The position one move earlier."""
        history, table = replay(view, until=-1)
        if view.moves[-1][0] != STOCK:
            return cls(history, table, view.turned, view.next)
        peeked = view.turned if view.level.rules.peeks else None
        return cls(history, table, view.seen[len(table)], peeked)


class MoveChooser:
    def __init__(self, model: Model, planner: Planner) -> None:
        self.model, self.planner, self.plans = model, planner, PlanChooser(planner)
        self.planned_line = lru_cache(RECENT_TABLES)(self._planned_line)

    def choose(self, view: View, turn: Turn, marks: Marks | None) -> PlannedLine | None:
        """None if no way to win was found."""
        pins = _pins(turn.table, marks)
        own = self.planned_line(turn, ())
        if not own or not pins:
            return own
        # Marks taken over from a hint are the advisor's own, and weigh no more than that hint.
        if _covers(pins, turn.table) and (
            _agrees(dict(enumerate(own.plan)), pins)
            or _agrees(self.expected(view, turn, None), pins)
        ):
            return own
        return self.planned_line(turn, pins)

    def expected(
        self, view: View, turn: Turn, marks: Marks | None, after_hint: bool = True
    ) -> dict[int, int]:
        """The slots that the player counts on: as marked, or else as the last hint had them."""
        pins = _pins(turn.table, marks)
        if _covers(pins, turn.table) or not after_hint:
            return dict(pins)
        before = Turn.before(view)
        last = self.planned_line(before, _pins_before(pins, before.table, turn.table))
        if not last:
            return dict(pins)
        # A card that was put elsewhere than advised has had no plan in the place where it lies.
        heeded = len(before.table) + (last.table[-1:] == turn.table[len(before.table) :])
        return dict(enumerate(last.plan[:heeded])) | dict(pins)

    def _planned_line(self, turn: Turn, pins: Pins) -> PlannedLine | None:
        history, table, turned, _ = turn
        if is_locked(table) or not len(self.planner.pool_during(history, table).log_odds):
            return None
        if table != history[-1]:
            start = turn._replace(table=history[-1])
            begun = self.planned_line(start, _pins_before(pins, start.table, table))
            if begun and _leads_to(table, begun.table):
                return begun
        preference = Preference(self.plans.last_shown(history), pins)
        if not turned:
            # Any plan wins now, and is itself the table with every card home.
            fit = self.plans.closest(ending_in(history, table), preference, False)
            return PlannedLine(fit.plan, 1.0, fit.plan) if fit else None
        return self._placing(turn, preference)

    def _placing(self, turn: Turn, preference: Preference) -> PlannedLine | None:
        history, table, turned, peeked = turn
        assert turned
        best = self.planner.best_line(history, table, turned, peeked)
        if not best:
            return None
        chosen, price = self._along(history, best, preference)
        if price:
            least = self._chance(best, peeked) * (
                1 - (_FOR_MARKS if preference.marks else _FOR_EARLIER_HINTS)
            )
            for line in self._lines_as_planned(turn, preference):
                if price and line.estimate and self._chance(line, peeked) >= least:
                    other, other_price = self._along(history, line, preference)
                    if other_price < price:
                        chosen, price = other, other_price
        return chosen

    def _along(
        self, history: History, line: Line, preference: Preference
    ) -> tuple[PlannedLine | None, float]:
        fit = self.plans.closest((*history, line.table), preference, True)
        return (PlannedLine(*line, fit.plan), fit.price) if fit else (None, np.inf)

    def _lines_as_planned(self, turn: Turn, preference: Preference) -> Iterator[Line]:
        assert turn.turned
        fit = self.plans.closest(ending_in(turn.history, turn.table), preference, False)
        for goal in self.planner.goals_by(fit.plan, turn.table, turn.turned) if fit else ():
            yield Line(goal, self.planner.outlook((*turn.history, goal), turn.peeked))

    def _chance(self, line: Line, peeked: str | None) -> float:
        return self.model.chance(line.estimate, len(line.table), peeking=bool(peeked))


def _pins(table: Table, marks: Marks | None) -> Pins:
    marked = sorted(pins_of(table, marks).items())
    return tuple((card, _marked_slot(rank_of(table[card]), mark)) for card, mark in marked)


def _marked_slot(rank: str, mark: int) -> int:
    """A foundation has no slot for the rank that starts it: that mark gets one of another rank."""
    first = RUN * (mark - 1)
    return max(first, STOCK_CARDS.find(rank, first, first + RUN))


def _pins_before(pins: Pins, earlier: Table, table: Table) -> Pins:
    """The marks on an earlier table, if each card played since went where it was marked."""
    if not pins:
        return ()
    played = [(card, table[card]) for card, code in enumerate(earlier) if code != table[card]]
    return tuple(sorted([*played, *(pin for pin in pins if pin[0] < len(earlier))]))


def _covers(pins: Pins, table: Table) -> bool:
    return len(pins) == sum(code >= STOCK_SIZE for code in table)


def _agrees(slots: dict[int, int], pins: Pins) -> bool:
    return all(slots.get(card) == slot for card, slot in pins)


def _leads_to(table: Table, goal: Table) -> bool:
    return all(code >= STOCK_SIZE or code == goal[card] for card, code in enumerate(table))
