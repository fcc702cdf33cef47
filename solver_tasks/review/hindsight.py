"""Where a game was really lost."""

import time
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

from game import advisor
from game.engine import Position, Status
from game.engine.lines import Step, placements

from .. import solver

SECONDS_IN_ALL = 4.0
SECONDS_A_POSITION = 1.5
# What each remaining position gets once the budget is spent: enough for an easy win.
GLANCE_SECONDS = 0.04


class NoReturn(NamedTuple):
    """The solver wins by `line` after `after` moves, and provably cannot after `lost_after`."""

    after: int
    line: Sequence[str]
    proved: bool
    lost_after: int | None

    def to_json(self) -> dict[str, Any]:
        return {"after": self.after, "line": list(self.line), "proved": self.proved}


class LockedAt(NamedTuple):
    step: Step
    lock: advisor.Lock

    def to_json(self) -> dict[str, Any]:
        cards = [list(card) for card in self.lock.cards]
        return {"after": self.step.number, "reason": self.lock.reason, "cards": cards}


def no_return(start: Position, steps: Sequence[Step], solution: Sequence[str]) -> NoReturn:
    """The last position of a game that was not won from which the solver wins.

    It walks back from the end: late positions are quick to settle, and bisection would be misled
    by a search that merely ran out of time. Pile plays can be undone, so only placing a stock
    card loses a game, and the positions tried are those just before one.
    """
    deadline = time.monotonic() + SECONDS_IN_ALL
    placed = placements(steps)
    stops = [(step.number - 1, step.before) for step in placed]
    stops.append((steps[-1].number, steps[-1].after) if steps else (0, start))
    turns_begun = [0, *(step.number for step in placed)]
    lost_after, proved = None, False
    for (made, position), turn_begun in reversed(list(zip(stops, turns_begun, strict=True))):
        left = deadline - time.monotonic()
        result, line = solver.solve(position, max(GLANCE_SECONDS, min(SECONDS_A_POSITION, left)))
        if result is solver.Outcome.WON and position.play_all(line).status is Status.WON:
            return NoReturn(made, line, proved, lost_after)
        proved = result is solver.Outcome.UNWINNABLE
        if proved:
            lost_after = turn_begun
    return NoReturn(0, solution, False, lost_after)


def locking_step(steps: Sequence[Step]) -> Step | None:
    """The placement after which the piles could not be cleared, whatever the stock held."""
    # These load numba, which a process that merely imports the tasks should be spared.
    from game.advisor.labellings import is_locked
    from game.advisor.tables import replay

    placed = placements(steps)
    # A lock never opens, so bisection is sound here.
    index = bisect_left(placed, True, key=lambda step: is_locked(replay(step.after.view())[1]))
    return placed[index] if index < len(placed) else None


def first_lock(steps: Sequence[Step]) -> LockedAt | None:
    step = locking_step(steps)
    lock = advisor.find_lock(step.after.view()) if step else None
    return LockedAt(step, lock) if step and lock else None
