"""Tasks that run on the event loop beside the sockets."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from time import monotonic
from typing import Any, ClassVar, Generic, Self, TypeVar

T = TypeVar("T")

MOST_AT_ONCE = 100
PAUSE_SECONDS, PAUSE_WHEN_BEHIND = 2.0, 0.1
CLOSE_SECONDS = 1

logger = logging.getLogger(__name__)


class LoopService:
    """One for each event loop, started on first use."""

    _running: ClassVar[Any] = None

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._task = self._loop.create_task(self._run())

    @classmethod
    def current(cls) -> Self:
        if cls._running is None or cls._running._loop is not asyncio.get_running_loop():
            cls._running = cls()
        return cls._running  # type: ignore[no-any-return]

    async def close(self) -> None:
        type(self)._running = None
        self._task.cancel()
        await asyncio.wait([self._task], timeout=CLOSE_SECONDS)

    async def _run(self) -> None:
        raise NotImplementedError


class PeriodicBatch(Generic[T]):
    """Visits each member every `seconds`, or a little later, and many of them at once."""

    def __init__(self, seconds: float, visit: Callable[[list[T]], Awaitable[None]]) -> None:
        self.seconds, self._visit = seconds, visit
        self._visited: dict[T, float] = {}  # the earliest first
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def including(self, member: T) -> Iterator[None]:
        self._visited[member] = monotonic()
        self._task = self._task or asyncio.create_task(self._run())
        try:
            yield
        finally:
            self._visited.pop(member, None)
            if self._task and not self._visited:
                self._task.cancel()
                self._task = None

    async def _run(self) -> None:
        while True:
            now, earliest = monotonic(), islice(self._visited.items(), MOST_AT_ONCE)
            due = [member for member, visited in earliest if now - visited >= self.seconds]
            for member in due:
                del self._visited[member]
                self._visited[member] = now
            try:
                if due:
                    await self._visit(due)
            except Exception as error:
                logger.warning("Upkeep of open sockets failed: %s", type(error).__name__)
            await asyncio.sleep(PAUSE_WHEN_BEHIND if len(due) == MOST_AT_ONCE else PAUSE_SECONDS)
