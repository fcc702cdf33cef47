"""From a view to a move, its reason and its chance."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from game.engine import (
    PILES,
    STOCK,
    STOCK_CARDS,
    STOCK_SIZE,
    Fact,
    Level,
    Marks,
    Position,
    View,
    read_marks,
)
from game.engine.chips import changed, marks_after, ready_play

from .answers import Advice, Lock, LockCheck
from .encoding import (
    RUN,
    History,
    Table,
    after,
    cards_by_pile,
    replay,
    steps_towards,
)
from .explaining.candidates import Candidates
from .explaining.causes import CauseCheck
from .explaining.chip_hints import against_the_table, with_the_table
from .explaining.flaws import Cause, Contrast
from .explaining.hints import Explainer
from .explaining.readings import Reading
from .explaining.remedies import Choice
from .playing.endgame import Endgame
from .playing.model import Model
from .playing.move_chooser import MoveChooser, Turn
from .playing.planner import FAINT, Line, PlannedLine, Planner
from .playing.points import PointsChooser
from .playing.salvage import salvage_move
from .proving.locks import check_lock
from .proving.marks import pins_of
from .proving.prover import has_no_safe_place, is_locked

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
        self.chooser = MoveChooser(model, self.planner)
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
        if line := self.chooser.choose(view, turn, marks):
            move = steps_towards(turn.table, line.table)[0]
        elif view.stock:
            move = salvage_move(view, turn.table)
        else:
            move = Endgame().best_move(view.layout, view.turned or "")
        return Decision(move, line, turn.history, turn.table)

    def advise(self, view: View, marks: Marks | None = None, after_hint: bool = True) -> Advice:
        return self._advice(view, _checked(marks, view), after_hint)

    def _advise(self, view: View, marks: Marks | None, after_hint: bool) -> Advice:
        decision, reading = self.decide(view, marks), Reading.of(view, marks)
        if marks and reading:
            decision = self._by_its_chip(decision, marks, reading)
        told = self._explain(view, decision, marks, after_hint)
        # While a parked card is due to go home, the chips are not yet the question.
        if marks and reading and not ready_play(view.layout, marks):
            told = self._in_terms_of_chips(view, decision, marks, reading, told)
        plan = decision.line.plan if decision.line else b""
        steps = {card: slot // RUN + 1 for card, slot in enumerate(plan)}
        piles = cards_by_pile(decision.table, len(view.piles))
        # Where there is no plan, the first fact says why, and only a lock has cards.
        cards = told[-1 if decision.line else 0].get("cards", ())
        return Advice(
            decision.move,
            told,
            self._chance(view, decision.line, decision.table),
            locked=() if decision.line else cards,
            marks=tuple(tuple(map(steps.get, pile)) for pile in piles),
            mark=steps.get(len(decision.table)) if decision.move[1] in PILES else None,
            cards=cards,
        )

    def _by_its_chip(self, decision: Decision, marks: Marks, reading: Reading) -> Decision:
        """The same move with the marks that its chip would leave, unless others clearly gain."""
        move, line, _, _ = decision
        if not line or not (chip := reading.chip_for(move)):
            return decision
        left = marks_after(changed(marks, chip.changes), move, chip.mark)
        plan = self.chooser.plans.as_marked(line.table, pins_of(line.table, left), line.plan)
        return decision._replace(line=line._replace(plan=plan))

    def _in_terms_of_chips(
        self, view: View, decision: Decision, marks: Marks, reading: Reading, told: tuple[Fact, ...]
    ) -> tuple[Fact, ...]:
        """A change of marks is news enough, so it is told as on any table."""
        move, line, _, table = decision
        if not line or not reading.move or move[0] != STOCK or told[-1]["kind"] == "new_plan":
            return told
        mark = line.plan[-1] // RUN + 1 if move[1] in PILES else None
        if move != reading.move:
            chances = self.rate_moves(view)

            def flaw_of(shown: str) -> Cause | None:
                return self.contrast(view, shown, chances, marks, [move]).cause

            return (against_the_table(view, reading, move, mark, chances, flaw_of),)
        if told[-1]["kind"] == "leave_to":
            return told  # why there is no Home chip
        reason = Explainer(view, table, line.plan, {}).reason(move)
        return (with_the_table(view, reading, move, mark, reason),)

    def _explain(
        self, view: View, decision: Decision, marks: Marks | None, after_hint: bool
    ) -> tuple[Fact, ...]:
        move, line, history, table = decision
        if line:
            turn = Turn(history, table, view.turned, view.next)
            expected = self.chooser.expected(view, turn, marks, after_hint)
            return Explainer(view, table, line.plan, expected).explain(move)
        cause = Fact("not_proved")
        if isinstance(lock := self._checks(history[-1], table), Lock):
            cause = Fact("piles_locked", cards=lock.cards)
        elif view.turned and has_no_safe_place(table, view.turned, len(view.piles)):
            cause = Fact("no_safe_place", rank=view.turned)
        start = Turn(history, history[-1], view.turned, view.next)
        undo_helps = table != start.table and self.chooser.planned_line(start, ()) is not None
        salvage = {"move": move, "rank": view.rank_moved(move)}
        return cause, Fact("undo_or_salvage" if undo_helps else "salvage", **salvage)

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

    def contrast(
        self,
        view: View,
        played: str,
        chances: Mapping[str, float],
        marks: Marks | None,
        among: Collection[str],
    ) -> Contrast:
        for move in (played, *among):
            if move not in view.card_moves:
                raise ValueError(f"{move!r} is not a card move here.")
        choice = Choice(self.planner, self.model, view, played, chances, among)
        candidates, check = Candidates(choice, _checked(marks, view)), CauseCheck(choice)
        cause = candidates.first(check.is_cause) if check.is_worthwhile() else None
        return Contrast(choice.better.moves[0], cause)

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

    def _chance(self, view: View, line: Line | PlannedLine | None, table: Table) -> float:
        if not line:
            lost = is_locked(table) or (
                view.turned and has_no_safe_place(table, view.turned, len(view.piles))
            )
            return 0.0 if lost else FAINT
        return self.model.chance(line.estimate, len(line.table), peeking=bool(view.next))


class PointsAdvisor(Advisor):
    """It shares the search of the advisor that plays to win, whose chances it gives."""

    chooser: PointsChooser

    def __init__(self, winner: Advisor, bonus_model: Model) -> None:
        super().__init__(winner.model)
        # The one network serves every level: where it errs, the level's own chances overrule it.
        bonus_model.networks["piles"] = winner.model.piles
        self.planner = winner.planner
        self.chooser = PointsChooser(self.model, self.planner, bonus_model.networks)


def _checked(marks: Marks | None, view: View) -> Marks | None:
    """None if no card is marked."""
    if marks is not None:
        marks = read_marks([list(row) for row in marks], view.piles)
    return marks if any(map(any, marks or ())) else None


def _first_twin(view: View, move: str) -> str:
    """The same move on the first of the piles that hold the same cards."""
    return "".join(
        PILES[view.piles.index(view.piles[PILES.index(place)])] if place in PILES else place
        for place in move
    )
