"""Moves that arrive together share one commit.

This is only a short cut. A move that it does not store, for whatever reason, goes the long way,
and the conditional write makes that safe even if the commit did happen.
"""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from django.db import connection

from ..play import sql
from ..play.sql import Change
from .background import LoopService
from .database import in_database

MOST_AT_ONCE = 200
# Once moves meet, a commit costs more than the moves in it. This pause makes them fewer.
GATHER_SECONDS = 0.008
RECONNECT_SECONDS = 1

logger = logging.getLogger(__name__)


class Commits(LoopService):
    def __init__(self) -> None:
        super().__init__()
        self._waiting: list[tuple[Change, asyncio.Future[bool]]] = []
        self._arrived = asyncio.Event()
        self._is_open = False

    async def store(self, change: Change) -> bool:
        """True once it is committed."""
        if not self._is_open:
            return False
        stored: asyncio.Future[bool] = self._loop.create_future()
        self._waiting.append((change, stored))
        self._arrived.set()
        return await stored

    async def _run(self) -> None:
        while True:
            try:
                if connection.vendor == "postgresql":
                    # Here, so that a site on SQLite never loads psycopg.
                    from .batch_connection import BatchConnection

                    with contextlib.closing(await BatchConnection.open()) as opened:
                        await self._drain(opened.update_each)
                else:
                    await self._drain(lambda batch: in_database(sql.update_each, batch))
            except Exception as error:
                logger.warning("Moves are stored one by one for now: %s", type(error).__name__)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _drain(self, update_each: Callable[[list[Change]], Awaitable[set[int]]]) -> None:
        """A batch is whatever came since the commit before it, so a lone player never waits."""
        self._is_open = True
        try:
            while await self._arrived.wait():
                batch = [change for change, _ in self._waiting[:MOST_AT_ONCE]]
                self._answer(len(batch), await update_each(batch))
                if 0 < len(batch) - 1 + len(self._waiting) < MOST_AT_ONCE:
                    await asyncio.sleep(GATHER_SECONDS)
        finally:
            self._is_open = False
            self._answer(len(self._waiting), set())

    def _answer(self, count: int, stored: set[int]) -> None:
        for index, (_, answer) in enumerate(self._waiting[:count]):
            if not answer.done():
                answer.set_result(index in stored)
        del self._waiting[:count]
        if not self._waiting:
            self._arrived.clear()
