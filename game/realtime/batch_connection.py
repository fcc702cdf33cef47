"""A PostgreSQL connection that the event loop drives itself, for the one statement of moves.

A thread costs more to wake than the statement does to run, and psycopg's cursors about as much.
"""

import asyncio
import os
from typing import Any, Self

import psycopg
from django.conf import settings
from django.db import connection
from psycopg import pq

from ..play import sql
from ..play.sql import Change

# A healthy commit takes milliseconds. After this long, its moves go the long way.
ANSWER_SECONDS = 1
_STATEMENT = b"moves"


class BatchConnection:
    def __init__(self, opened: psycopg.AsyncConnection[Any]) -> None:
        self._opened, self._wire = opened, opened.pgconn
        # A copy: libpq closes its own when the server goes, and the number may then be reused.
        self._socket = os.dup(opened.fileno())
        self._loop = asyncio.get_running_loop()
        self._results: list[pq.abc.PGresult] = []
        self._answered: asyncio.Future[None] = self._loop.create_future()
        self._answered.cancel()
        # Behind a pooler, each statement may meet another session, so it brings all that it needs.
        self._unprepared = b""
        self._loop.add_reader(self._socket, self._read)

    @classmethod
    async def open(cls) -> Self:
        given = connection.get_connection_params()
        plain: Any = {name: value for name, value in given.items() if isinstance(value, str | int)}
        plain["application_name"] = settings.SHARED_COMMIT_NAME
        ready = cls(await psycopg.AsyncConnection.connect(**plain))
        try:
            await ready._set_up()
        except BaseException:
            ready.close()
            raise
        return ready

    async def _set_up(self) -> None:
        self._wire.send_query(b"SELECT pg_backend_pid()")
        # A pooler makes up the process id that it greets a client with.
        behind_pooler = (await self._result()).get_value(0, 0) != b"%d" % self._wire.backend_pid
        # PostgreSQL gives up when this end does, or its process would stay behind in a lock's line.
        limits = "".join(settings.SHARED_COMMIT_TIMEOUTS.statements(behind_pooler)).encode()
        if behind_pooler:
            self._unprepared = limits + sql.UPDATE_MANY.encode()
            return
        self._wire.send_query(limits)
        await self._result()
        self._wire.send_prepare(_STATEMENT, sql.UPDATE_MANY.encode())
        await self._result()

    async def update_each(self, changes: list[Change]) -> set[int]:
        rows = sql.rows_of(changes)
        if self._unprepared:
            literal = pq.Escaping(self._wire).escape_literal(rows)
            self._wire.send_query(self._unprepared.replace(b"$1", literal))
        else:
            self._wire.send_query_prepared(_STATEMENT, [rows])
        stored = await self._result()
        return {int(stored.get_value(row, 0) or b"") for row in range(stored.ntuples)}

    def close(self) -> None:
        self._stop_watching()
        os.close(self._socket)
        self._wire.finish()

    async def _result(self) -> pq.abc.PGresult:
        self._results, self._answered = [], self._loop.create_future()
        if self._wire.flush():
            self._loop.add_writer(self._socket, self._write)
        timer = self._loop.call_later(ANSWER_SECONDS, self._fail, TimeoutError())
        try:
            await self._answered
        finally:
            timer.cancel()
        # The rows come before the commit, and a failure of that as a result of its own.
        for result in self._results:
            if result.status == pq.ExecStatus.FATAL_ERROR:
                raise psycopg.errors.error_from_result(result)
        return self._results[-1]

    def _read(self) -> None:
        try:
            self._wire.consume_input()
        except psycopg.Error as error:
            self._stop_watching()
            self._fail(error)
            return
        while not self._answered.done() and not self._wire.is_busy():
            if result := self._wire.get_result():
                self._results.append(result)
            else:
                self._answered.set_result(None)

    def _write(self) -> None:
        try:
            if not self._wire.flush():
                self._loop.remove_writer(self._socket)
        except psycopg.Error as error:
            self._stop_watching()
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        if not self._answered.done():
            self._answered.set_exception(error)

    def _stop_watching(self) -> None:
        self._loop.remove_reader(self._socket)
        self._loop.remove_writer(self._socket)
