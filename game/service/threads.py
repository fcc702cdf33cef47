"""Threads for work that uses the database, with a bound on the wait for one."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ClassVar, TypeVar

from django.db import connection
from django.utils.translation import gettext_lazy as _

from .refusals import TryAgain

T = TypeVar("T")

LONGEST_WAIT_SECONDS = 30
# A page that leaves the process mostly idle for so long is waiting, and the next may begin.
GLANCE_SECONDS, IDLE_BELOW = 0.004, 0.35
# Nor does a long page hold the others up for longer than this.
MOST_GLANCES = 10

_page = threading.local()


class DatabaseThreads(ThreadPoolExecutor):
    _outage_seen_at: ClassVar[float] = 0

    @classmethod
    def note_fault(cls, error: BaseException) -> None:
        """If the database gave no answer, work in line is refused, not timed out piece by piece."""
        if not getattr(error.__cause__, "sqlstate", None):
            DatabaseThreads._outage_seen_at = time.monotonic()

    async def run(self, work: Callable[[], T]) -> T:
        """Raises `TryAgain` only for work that was never begun."""
        return await asyncio.get_running_loop().run_in_executor(self, self._queued_now(work))

    def _queued_now(self, work: Callable[[], T]) -> Callable[[], T]:
        queued_at = time.monotonic()

        def in_turn() -> T:
            if self._outage_seen_at > queued_at:
                raise unavailable()
            if time.monotonic() - queued_at > LONGEST_WAIT_SECONDS:
                raise TryAgain("unavailable", _("The server is too busy. Try again in a moment."))
            return work()

        return in_turn


class PageThreads(DatabaseThreads):
    """So many pages are worked on at once. One that has to wait can `release_turn` for the next."""

    def __init__(self, at_work: int, aside: int) -> None:
        super().__init__(at_work + aside, "pages")
        self._turns = asyncio.Semaphore(at_work)
        self._head_of_line = asyncio.Lock()
        self._newest: asyncio.Future[Any] | None = None
        self._places_aside = threading.Semaphore(aside)

    async def run(self, work: Callable[[], T]) -> T:
        loop, in_turn = asyncio.get_running_loop(), self._queued_now(work)
        is_aside = False

        def give_up_turn() -> bool:
            # It finishes without one: waiting in line again would only hold its thread longer.
            nonlocal is_aside
            if not is_aside and self._places_aside.acquire(blocking=False):
                is_aside = True
                loop.call_soon_threadsafe(self._turns.release)
            return is_aside

        def with_a_turn() -> T:
            _page.give_up_turn = give_up_turn
            try:
                return in_turn()
            finally:
                del _page.give_up_turn

        async with self._head_of_line:
            if self._newest and not self._newest.done():
                await _while_computing(self._newest)
            await self._turns.acquire()
            done = loop.run_in_executor(self, with_a_turn)
            self._newest = done
        done.add_done_callback(
            lambda _done: self._places_aside.release() if is_aside else self._turns.release()
        )
        return await asyncio.shield(done)


async def _while_computing(page: asyncio.Future[Any]) -> None:
    """Python runs one thread at a time. So a second page beside this one would be no sooner done,
    and every move would have to win the interpreter from both.
    """
    for _glance in range(MOST_GLANCES):
        before = time.process_time()
        await asyncio.wait([page], timeout=GLANCE_SECONDS)
        if page.done() or time.process_time() - before < IDLE_BELOW * GLANCE_SECONDS:
            return


def release_turn() -> bool:
    """Before a long wait: let other pages have this one's turn and its database connection.

    False if too many wait already.
    """
    if not hasattr(_page, "give_up_turn"):
        return True
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
    return bool(_page.give_up_turn())


def unavailable() -> TryAgain:
    return TryAgain("unavailable", _("The database does not answer. Try again in a moment."))
