"""Play for the highest expected score: bonuses to come, less what their risk costs."""

from functools import lru_cache
from typing import NamedTuple

from .advisor import Advisor
from .bonuses import Bonuses
from .courses import Navigator, Turn
from .kernels.network import Networks
from .model import Model
from .planner import RECENT_TABLES, Line, PlannedLine
from .steady import Wish
from .tables import History, Table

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


class PointsNavigator(Navigator):
    """Marks and earlier hints shape the plan that it shows, but never its move."""

    def __init__(self, winner: Advisor, networks: Networks) -> None:
        super().__init__(winner.model, winner.planner)
        self.bonuses = Bonuses(networks, self.planner)
        self._best = lru_cache(RECENT_TABLES)(self._best_line)

    def prospect(self, history: History, goal: Table, peeked: str | None) -> Prospect:
        line = Line(goal, self.planner.outlook((*history, goal), peeked))
        bonuses = self.bonuses.worth((*history, goal), peeked)
        return Prospect(line, bonuses, 1 - self._chance(line, peeked))

    def _placing(self, turn: Turn, wish: Wish) -> PlannedLine | None:
        line = self._best(turn)
        return self._along(turn.history, line, wish)[0] if line else None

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


class PointsAdvisor(Advisor):
    """It shares the search of the advisor that plays to win, whose chances it gives."""

    navigator: PointsNavigator

    def __init__(self, winner: Advisor, bonus_model: Model) -> None:
        super().__init__(winner.model)
        # The one network serves every level: where it errs, the level's own chances overrule it.
        bonus_model.networks["piles"] = winner.model.piles
        self.planner = winner.planner
        self.navigator = PointsNavigator(winner, bonus_model.networks)


def _value(prospect: Prospect) -> float:
    return prospect.value
