"""How much more the solver may search."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class Budget:
    """Plans still to look at, or a moment to stop. Only the first is the same on every machine."""

    work: float = math.inf
    deadline: float = math.inf

    @property
    def is_spent(self) -> bool:
        return self.work < 0 or time.monotonic() > self.deadline

    def spend(self, work: float) -> None:
        self.work -= work

    @contextmanager
    def half(self) -> Iterator["Budget"]:
        """Lend half of what is left, and take back what is not used."""
        lent = self.work / 2
        half = Budget(lent, (time.monotonic() + self.deadline) / 2)
        yield half
        if math.isfinite(lent):
            self.spend(lent - half.work)
