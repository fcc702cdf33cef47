"""Advice from a View alone, so that it cannot depend on a face-down card.

Importing this package is cheap: numba and the weights are loaded by `warm` or at first use.
Every function is thread-safe, and always gives the same answer for the same arguments:
its searches are bounded by the work that they do, never by the clock.
"""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine import Level, Marks, View

from .answers import Advice, Lock, LockCheck
from .version import VERSION, version_of, weights_file

if TYPE_CHECKING:
    from .advisor import Advisor

__all__ = [
    "VERSION",
    "Advice",
    "Lock",
    "LockCheck",
    "advise",
    "check_lock",
    "find_lock",
    "rate_moves",
    "version_of",
    "warm",
]

_loading = threading.Lock()
_loaded: "dict[Path, Advisor]" = {}


def shipped_advisor(level: Level = Level.CLASSIC) -> "Advisor":
    """This process's one advisor for the level, with the weights of the package."""
    path = weights_file(Level(level))
    with _loading:
        if path not in _loaded:
            from .advisor import Advisor
            from .model import Model

            _loaded[path] = Advisor(Model.load(path))
        return _loaded[path]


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
    return shipped_advisor(view.level).find_lock(view)


def check_lock(view: View) -> LockCheck:
    """A `Lock`, "free" if the piles can clear, or "unproved" if the search ran out of steps."""
    return shipped_advisor(view.level).check_lock(view)
