"""Advice from a View alone, so that it cannot depend on a face-down card.

Importing this package is cheap: numba and the weights are loaded by `warm` or at first use.
Every function is thread-safe, and always gives the same answer for the same arguments:
its searches are bounded by the work that they do, never by the clock.
"""

import threading
from collections.abc import Collection, Mapping
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING

from game.engine import Level, Marks, View

from .answers import Advice, Lock, LockCheck
from .explaining.flaws import Contrast
from .version import version_of, weights_file

if TYPE_CHECKING:
    from .advisor import Advisor, PointsAdvisor

_loading = threading.Lock()


class Goal(StrEnum):
    WIN = "win"
    SCORE = "score"


def shipped_advisor(level: Level = Level.CLASSIC) -> "Advisor":
    """This process's one advisor for the level, with the weights of the package."""
    with _loading:
        return _winner(Level(level).rules.weights)


def points_advisor(level: Level) -> "PointsAdvisor":
    """No hint comes from it, so a web process never loads its weights."""
    with _loading:
        return _scorer(Level(level).rules.weights)


def advisor_for(goal: Goal, level: Level) -> "Advisor":
    return points_advisor(level) if Goal(goal) is Goal.SCORE else shipped_advisor(level)


@cache
def _winner(weights: str) -> "Advisor":
    from .advisor import Advisor
    from .playing.model import Model

    return Advisor(Model.load(weights_file(weights)))


@cache
def _scorer(weights: str) -> "PointsAdvisor":
    from .advisor import PointsAdvisor
    from .playing.model import Model

    return PointsAdvisor(_winner(weights), Model.load(weights_file("points")))


def warm() -> None:
    """Compile every kernel, so that no hint has to. They serve every level."""
    shipped_advisor().warm()


def advise(view: View, marks: Marks | None = None, after_hint: bool = True) -> Advice:
    """The best card move, why, the chance of winning and the plan, keeping to the player's marks.

    `after_hint` is whether the player saw the last move's hint, and so should hear what changed.
    `ValueError` if no card can move, or if the marks are not shaped like the piles.
    """
    return shipped_advisor(view.level).advise(view, marks, after_hint)


def rate_moves(view: View) -> dict[str, float]:
    """The chance of winning after each legal card move, best first; `advise` picks the first."""
    return shipped_advisor(view.level).rate_moves(view)


def find_lock(view: View) -> Lock | None:
    """A proof that the piles can no longer be cleared, if one is found."""
    lock = check_lock(view)
    return lock if isinstance(lock, Lock) else None


def check_lock(view: View) -> LockCheck:
    """A `Lock`, "free" if the piles can clear, or "unproved" if the search ran out of steps."""
    return shipped_advisor(view.level).check_lock(view)


def contrast(
    view: View,
    played: str,
    chances: Mapping[str, float],
    marks: Marks | None = None,
    among: Collection[str] | None = None,
) -> Contrast:
    """A better move than `played`, and the plainest flaw that is the cause of the difference.

    `chances` has every card move, best first. The better move is one of `among`, if that is given.
    `ValueError` unless the moves are card moves of the view, and the marks are shaped like its
    piles. The coach, reviews, drills and puzzles all ask here.
    """
    return shipped_advisor(view.level).contrast(view, played, chances, marks, among or chances)
