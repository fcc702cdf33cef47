"""What is proved about each position of a game. All that a review says is drawn from this."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from game.engine import RESIGN, STOCK, Position, Status
from game.engine.lines import standing_steps

from .hindsight import LockedAt, NoReturn, first_lock, no_return

# The least chance that survives rounding. Only a proof makes a chance 0 or 1.
FAINT = 0.0001


class Fate(StrEnum):
    """A game passes through these in order, and may skip any."""

    WINNABLE = "winnable"  # with this stock, perhaps after an undo
    UNKNOWN = "unknown"
    LOST = "lost"  # given this stock
    LOCKED = "locked"  # whatever the stock

    @property
    def is_lost(self) -> bool:
        return self in (Fate.LOST, Fate.LOCKED)

    def bound(self, estimate: float) -> float:
        """The advisor's estimate, kept within what is proved."""
        if self.is_lost:
            return 0.0
        return min(max(estimate, FAINT), 1.0 if self is Fate.WINNABLE else 1 - FAINT)


class Timeline(NamedTuple):
    """A won game has neither a point of no return nor a lock."""

    point: NoReturn | None = None
    lock: LockedAt | None = None

    @classmethod
    def of(cls, start: Position, moves: Sequence[str], solution: Sequence[str]) -> "Timeline":
        steps = standing_steps(start, moves)
        if steps and steps[-1].after.status is Status.WON:
            return cls()
        lock = first_lock(steps)
        point = no_return(start, steps, solution, lock)
        if not any(move[0] == STOCK for move in moves[point.after :]):
            # Plays that were undone may follow the last that stands, and lead back to its table.
            point = point._replace(after=len(moves) - (RESIGN in moves))
        return cls(point, lock)

    @property
    def lost_after(self) -> int | None:
        return self.point.lost_after if self.point else None

    def fate(self, made: int) -> Fate:
        """Of the cards as they lie after this many moves."""
        if self.lock and made >= self.lock.step.number:
            return Fate.LOCKED
        if self.lost_after is not None and made >= self.lost_after:
            return Fate.LOST
        return Fate.UNKNOWN if self.point and made > self.point.after else Fate.WINNABLE
