"""Play for the highest expected score: bonuses to come, less what their risk costs."""

from functools import lru_cache
from typing import NamedTuple

from ..encoding import History, Table
from ..kernels.network import Networks
from .bonuses import Bonuses
from .model import Model
from .move_chooser import MoveChooser, Turn
from .plan_chooser import Preference
from .planner import RECENT_TABLES, Line, PlannedLine, Planner

# What losing costs, in bonuses: the win's points, and those of the cards left on the piles.
LOSS = 100
_SLIGHT_RISK = 0.003  # below it, the safest line is not looked for


class Prospect(NamedTuple):
    line: Line
    bonuses: float
    risk: float  # of losing

    @property
    def value(self) -> float:
        return self.bonuses - LOSS * self.risk


class PointsChooser(MoveChooser):
    """Marks and earlier hints shape the plan that it shows, but never its move."""

    def __init__(self, model: Model, planner: Planner, networks: Networks) -> None:
        super().__init__(model, planner)
        self.bonuses = Bonuses(networks, self.planner)
        self._best = lru_cache(RECENT_TABLES)(self._best_line)

    def prospect(self, history: History, goal: Table, peeked: str | None) -> Prospect:
        line = Line(goal, self.planner.outlook((*history, goal), peeked))
        bonuses = self.bonuses.worth((*history, goal), peeked)
        return Prospect(line, bonuses, 1 - self._chance(line, peeked))

    def _placing(self, turn: Turn, preference: Preference) -> PlannedLine | None:
        line = self._best(turn)
        return self._along(turn.history, line, preference)[0] if line else None

    def _best_line(self, turn: Turn) -> Line | None:
        history, table, turned, peeked = turn
        assert turned
        goals = self.bonuses.richest(history, table, turned)
        worths = {goal: self.bonuses.worth((*history, goal), peeked) for goal in goals}
        prospects: list[Prospect] = []
        for goal in sorted(goals, key=lambda goal: -worths[goal]):
            # Risk is the dearer half to work out, and can only lower a line's value.
            if all(worths[goal] > each.value for each in prospects):
                prospects.append(self.prospect(history, goal, peeked))
        best = max(prospects, key=_value, default=None)
        if best and best.risk <= _SLIGHT_RISK:
            return best.line
        safest = self.planner.best_line(history, table, turned, peeked)
        if not best or not safest:
            return best.line if best else safest
        return max(self.prospect(history, safest.table, peeked), best, key=_value).line


def _value(prospect: Prospect) -> float:
    return prospect.value
