"""What to do in place of a costly move: the same card elsewhere, unless that is not enough."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from game.engine import PILES, STOCK, IllegalMove, Layout, View

from ..encoding import History, Table, after, replay, steps_towards
from ..playing.model import Model
from ..playing.planner import Planner
from .costs import is_costly

# "Most" of a loss. It is well over half, since the chances are estimates.
MOST = 0.6


class Ending(NamedTuple):
    """Where a move leads, or some pile plays and then a place for the turned card."""

    moves: tuple[str, ...]
    table: Table
    layout: Layout

    @property
    def pile(self) -> int | None:
        """The pile on which the turned card was parked."""
        target = self.moves[-1][1]
        return PILES.index(target) if target in PILES else None

    @property
    def covered(self) -> str:
        """The ranks under the parked card, from the bottom up."""
        return "" if self.pile is None else self.layout.piles[self.pile][:-1]


class Choice:
    """A move that was played, beside the one to set against it."""

    def __init__(
        self,
        planner: Planner,
        model: Model,
        view: View,
        played: str,
        chances: Mapping[str, float],
        among: Collection[str],
    ) -> None:
        self.view, self.chances = view, chances
        self.planner, self.model = planner, model
        self.history, self.table = replay(view)
        self.chance, self.best_chance = chances[played], max(chances.values())
        self.loss = self.best_chance - self.chance
        self.worse = self.ending([played])
        self.better = self.ending(self._remedy(played, [move for move in chances if move in among]))

    def wins_back_most(self, chance: float) -> bool:
        return chance - self.chance > MOST * self.loss

    def is_good(self, chance: float) -> bool:
        """Good enough to advise: it mends the loss, and the coach would not stop it in turn."""
        return self.wins_back_most(chance) and not is_costly(chance, self.best_chance)

    def other_good_places(self) -> list[Ending]:
        """For the card that the better move takes."""
        advised = self.better.moves
        return [
            self.ending([move])
            for move, chance in self.chances.items()
            if move[0] == advised[-1][0] and (move,) != advised and self.is_good(chance)
        ]

    def ending(self, moves: Sequence[str]) -> Ending:
        table, layout = self.table, self.view.layout
        for move in moves:
            layout = layout.move(move, self.view.turned)
            table = after(table, move, self.view.turned)
        return Ending(tuple(moves), table, layout)

    def chance_after(self, history: History) -> float:
        """Of a game whose last move placed the turned card."""
        estimate = self.planner.outlook(history, self.view.next)
        return self.model.chance(estimate, len(history[-1]), peeking=bool(self.view.next))

    def _remedy(self, played: str, moves: list[str]) -> list[str]:
        """The top-rated move is often a harmless pile play, which mends nothing. So it is last."""
        good = [move for move in moves if self.is_good(self.chances[move])]
        for source in (played[0], STOCK):
            if move := next((move for move in good if move[0] == source), None):
                return [move]
        if not good or not (line := self._line_from(good[0])):
            return moves[:1]
        if played[0] == STOCK and self._mends([*line[:-1], played]):
            line[-1] = played
        for spare in reversed(range(len(line) - 1)):
            shorter = line[:spare] + line[spare + 1 :]
            if shorter[0] in good and self._mends(shorter):
                line = shorter
        return line

    def _line_from(self, play: str) -> list[str]:
        """This pile play and the advisor's moves after it, up to a place for the turned card."""
        if not (turned := self.view.turned):
            return []
        line, table = [play], after(self.table, play, turned)
        goal = self.planner.best_line(self.history, table, turned, self.view.next)
        while goal and table != goal.table:
            line.append(steps_towards(table, goal.table)[0])
            table = after(table, line[-1], turned)
        return line if goal else []

    def _mends(self, line: list[str]) -> bool:
        try:
            table = self.ending(line).table
        except IllegalMove:
            return False
        return self.is_good(self.chance_after((*self.history, table)))
