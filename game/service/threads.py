"""Threads for work that uses the database, with a bound on the wait for one."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ClassVar, TypeVar

from .refusals import TryAgain

T = TypeVar("T")

LONGEST_WAIT_SECONDS = 30


class DatabaseThreads(ThreadPoolExecutor):
    _outage_seen_at: ClassVar[float] = 0

    @classmethod
    def note_fault(cls, error: BaseException) -> None:
        """If the database gave no answer, work in line is refused, not timed out piece by piece."""
        if not getattr(error.__cause__, "sqlstate", None):
            DatabaseThreads._outage_seen_at = time.monotonic()

    async def run(self, work: Callable[[], T]) -> T:
        """Raises `TryAgain` only for work that was never begun."""
        queued_at = time.monotonic()

        def in_turn() -> T:
            if self._outage_seen_at > queued_at:
                raise unavailable()
            if time.monotonic() - queued_at > LONGEST_WAIT_SECONDS:
                raise TryAgain("unavailable", "The server is too busy. Try again in a moment.")
            return work()

        return await asyncio.get_running_loop().run_in_executor(self, in_turn)


def unavailable() -> TryAgain:
    return TryAgain("unavailable", "The database does not answer. Try again in a moment.")
