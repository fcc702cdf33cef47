"""From a view to a move, its reason and its chance."""

from typing import NamedTuple

from game.engine import PILES, STOCK, STOCK_CARDS, STOCK_SIZE, Position, View

from . import claims
from .answers import Advice, Lock, LockCheck, Marks
from .claims import Claim
from .endgame import Endgame
from .labellings import has_no_safe_place, is_locked
from .locks import check_lock, prove_lock
from .model import Model
from .planner import FAINT, Line, Planner
from .reasons import Explainer, most_telling
from .salvage import salvage_move
from .tables import RUN, History, Table, after, cards_by_pile, replay, steps_towards


class Decision(NamedTuple):
    """A move and the line that it begins. There is no line if no way to win was found."""

    move: str
    line: Line | None
    history: History
    table: Table


class Advisor:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.planner = Planner(model.networks)

    def warm(self) -> None:
        """Run every kernel once, on an open position and on a locked one."""
        position = Position.start(STOCK_CARDS)
        self.advise(position.view())
        self.advise(position.play_all(["sa"] * (STOCK_SIZE - 4)).view())

    def decide(self, view: View) -> Decision:
        if not view.card_moves:
            raise ValueError("No card can move.")
        history, table = replay(view)
        if line := self._best_line(view, history, table):
            move = steps_towards(table, line.table)[0]
        elif view.stock:
            move = salvage_move(view, table)
        else:
            move = Endgame().best_move(view.layout, view.turned or "")
        return Decision(move, line, history, table)

    def advise(self, view: View, marks: Marks | None = None) -> Advice:
        decision = self.decide(view)
        told = self.explain(view, decision)
        reason = " ".join(claim.sentence() for claim in told)
        locked = told[0].lock.cards if isinstance(told[0], claims.Locked) else ()
        labels = self.labels(decision)
        steps = [slot // RUN + 1 for slot in labels] or [None] * len(view.seen)
        return Advice(
            decision.move,
            reason,
            self._chance(view, decision.line, decision.table),
            locked,
            marks=tuple(
                tuple(steps[card] for card in pile) for pile in cards_by_pile(decision.table)
            ),
            mark=steps[-1] if decision.move[1] in PILES else None,
            cards=locked,
        )

    def labels(self, decision: Decision) -> list[int]:
        """The plan behind a move: a slot for each card seen. Empty if the game is lost."""
        if not decision.line:
            return []
        goal = decision.line.table
        if len(goal) == len(decision.table):
            return list(goal)
        pool = self.planner.pool((*decision.history, goal))
        return most_telling(decision.table, goal, pool.labellings.tolist())

    def explain(self, view: View, decision: Decision) -> tuple[Claim, ...]:
        move = decision.move
        if decision.line:
            return Explainer(view, decision.table, self.labels(decision)).explain(move)
        turned = view.turned or ""
        rank = turned if move[0] == STOCK else view.piles[PILES.index(move[0])][-1]
        lock = prove_lock(decision.history, decision.table)
        cause: Claim = claims.NotProved()
        if lock:
            cause = claims.Locked(lock)
        elif turned and has_no_safe_place(decision.table, turned):
            cause = claims.NoSafePlace(turned)
        return cause, claims.Salvages(rank, move, undo_helps=bool(lock and lock.undo_helps))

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
        return prove_lock(*replay(view))

    def check_lock(self, view: View) -> LockCheck:
        return check_lock(*replay(view))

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
        """Nought is kept for a loss that is proved."""
        if not line:
            lost = is_locked(table) or (view.turned and has_no_safe_place(table, view.turned))
            return 0.0 if lost else FAINT
        return self.model.chance(line.estimate, len(line.table), peeking=bool(view.next))


def _first_twin(view: View, move: str) -> str:
    """The same move on the first of the piles that hold the same cards."""
    return "".join(
        PILES[view.piles.index(view.piles[PILES.index(place)])] if place in PILES else place
        for place in move
    )
