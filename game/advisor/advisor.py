"""From a view to a move, its reason and its chance."""

from functools import lru_cache
from typing import NamedTuple

from game.engine import (
    PILES,
    STOCK,
    STOCK_CARDS,
    STOCK_SIZE,
    Level,
    Marks,
    Position,
    View,
    read_marks,
)

from . import claims
from .answers import Advice, Lock, LockCheck
from .claims import Claim
from .courses import Navigator, Turn
from .endgame import Endgame
from .labellings import has_no_safe_place, is_locked
from .locks import check_lock
from .model import Model
from .planner import FAINT, Line, PlannedLine, Planner
from .reasons import Explainer
from .salvage import salvage_move
from .tables import RUN, History, Table, after, cards_by_pile, replay, steps_towards

_REMEMBERED = 512  # hints, and checks for a lock


class Decision(NamedTuple):
    """A move and the line that it begins. There is no line if no way to win was found."""

    move: str
    line: PlannedLine | None
    history: History
    table: Table


class Advisor:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.planner = Planner(model.networks)
        self.navigator = Navigator(model, self.planner)
        self._advice = lru_cache(_REMEMBERED)(self._advise)
        self._checks = lru_cache(_REMEMBERED)(check_lock)

    def warm(self) -> None:
        """Run every kernel once, on an open position and on a locked one."""
        level = next(level for level in Level if len(level.piles) == self.model.piles)
        position = Position.start(STOCK_CARDS, level)
        self.advise(position.view())
        self.advise(position.play_all(["sa"] * (STOCK_SIZE - 4)).view())

    def decide(self, view: View, marks: Marks | None = None) -> Decision:
        if not view.card_moves:
            raise ValueError("No card can move.")
        if len(view.piles) != self.model.piles:
            raise ValueError(f"These weights are for {self.model.piles} piles.")
        turn = Turn.of(view)
        if line := self.navigator.choose(view, turn, marks):
            move = steps_towards(turn.table, line.table)[0]
        elif view.stock:
            move = salvage_move(view, turn.table)
        else:
            move = Endgame().best_move(view.layout, view.turned or "")
        return Decision(move, line, turn.history, turn.table)

    def advise(self, view: View, marks: Marks | None = None, after_hint: bool = True) -> Advice:
        if marks is not None:
            marks = read_marks([list(row) for row in marks], view.piles)
        return self._advice(view, marks if any(map(any, marks or ())) else None, after_hint)

    def _advise(self, view: View, marks: Marks | None, after_hint: bool) -> Advice:
        decision = self.decide(view, marks)
        told = self.explain(view, decision, marks, after_hint)
        steps = {card: slot // RUN + 1 for card, slot in enumerate(self.labels(decision))}
        piles = cards_by_pile(decision.table, len(view.piles))
        return Advice(
            decision.move,
            claims.in_words(told),
            self._chance(view, decision.line, decision.table),
            told[0].cards if isinstance(told[0], claims.Locked) else (),
            marks=tuple(tuple(map(steps.get, pile)) for pile in piles),
            mark=steps.get(len(decision.table)) if decision.move[1] in PILES else None,
            cards=told[-1].cards if decision.line else told[0].cards,
        )

    def labels(self, decision: Decision) -> list[int]:
        """The plan behind a move: a slot for each card seen. Empty if there is none."""
        return list(decision.line.plan) if decision.line else []

    def explain(
        self, view: View, decision: Decision, marks: Marks | None = None, after_hint: bool = True
    ) -> tuple[Claim, ...]:
        move, line, history, table = decision
        if line:
            turn = Turn(history, table, view.turned, view.next)
            expected = self.navigator.expected(view, turn, marks, after_hint)
            return Explainer(view, table, self.labels(decision), expected).explain(move)
        turned = view.turned or ""
        rank = turned if move[0] == STOCK else view.piles[PILES.index(move[0])][-1]
        cause: Claim = claims.NotProved()
        if isinstance(lock := self._checks(history[-1], table), Lock):
            cause = claims.Locked(lock, cards=lock.cards)
        elif turned and has_no_safe_place(table, turned, len(view.piles)):
            cause = claims.NoSafePlace(turned)
        start = Turn(history, history[-1], view.turned, view.next)
        undo_helps = table != start.table and self.navigator.course(start, ()) is not None
        return cause, claims.Salvages(rank, move, undo_helps)

    def rate_moves(self, view: View) -> dict[str, float]:
        if not view.card_moves:
            return {}
        move, line, history, table = self.decide(view)
        best = self._chance(view, line, table)
        rates = dict.fromkeys([move, *view.card_moves], best)
        if line:
            harmless = steps_towards(table, line.table)
            for other in view.card_moves:
                twin = _first_twin(view, other)
                if not any(_first_twin(view, step) == twin for step in harmless):
                    following = self._line_after(view, history, table, twin)
                    # The advised move had the closest look, so no other is rated above it.
                    chance = self._chance(view, following, after(table, twin, view.turned))
                    rates[other] = min(best, chance)
        return dict(sorted(rates.items(), key=lambda item: -item[1]))

    def find_lock(self, view: View) -> Lock | None:
        lock = self.check_lock(view)
        return lock if isinstance(lock, Lock) else None

    def check_lock(self, view: View) -> LockCheck:
        history, table = replay(view)
        return self._checks(history[-1], table)

    def _best_line(self, view: View, history: History, table: Table) -> Line | None:
        if view.turned:
            return self.planner.best_line(history, table, view.turned, view.next)
        # With the stock out, any labelling wins, and is itself the table with every card home.
        labellings = self.planner.pool_during(history, table).labellings
        return Line(labellings[0].tobytes(), 1.0) if len(labellings) else None

    def _line_after(self, view: View, history: History, table: Table, move: str) -> Line | None:
        following = after(table, move, view.turned)
        if move[0] != STOCK:
            return self._best_line(view, history, following)
        return Line(following, self.planner.outlook((*history, following), view.next))

    def _chance(self, view: View, line: Line | None, table: Table) -> float:
        if not line:
            lost = is_locked(table) or (
                view.turned and has_no_safe_place(table, view.turned, len(view.piles))
            )
            return 0.0 if lost else FAINT
        return self.model.chance(line.estimate, len(line.table), peeking=bool(view.next))


def _first_twin(view: View, move: str) -> str:
    """The same move on the first of the piles that hold the same cards."""
    return "".join(
        PILES[view.piles.index(view.piles[PILES.index(place)])] if place in PILES else place
        for place in move
    )
