"""What the advisor can play for. Like the package, this loads numba only at first use."""

import threading
from enum import StrEnum
from typing import TYPE_CHECKING

from game.engine import Level

from . import shipped_advisor
from .version import POINTS_WEIGHTS_FILE

if TYPE_CHECKING:
    from .advisor import Advisor
    from .points import PointsAdvisor

_loading = threading.Lock()
_loaded: "dict[Advisor, PointsAdvisor]" = {}


class Goal(StrEnum):
    WIN = "win"
    SCORE = "score"


def advisor_for(goal: Goal, level: Level) -> "Advisor":
    return points_advisor(level) if Goal(goal) is Goal.SCORE else shipped_advisor(level)


def points_advisor(level: Level) -> "PointsAdvisor":
    """No hint comes from it, so a web process never loads its weights."""
    winner = shipped_advisor(level)
    with _loading:
        if winner not in _loaded:
            from .model import Model
            from .points import PointsAdvisor

            _loaded[winner] = PointsAdvisor(winner, Model.load(POINTS_WEIGHTS_FILE))
        return _loaded[winner]
