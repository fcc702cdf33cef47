"""PostgreSQL connections on which no wait is endless."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self, cast

import psycopg
from django.conf import settings
from django.db import connection
from psycopg.pq import TransactionStatus

from . import connections
from .timeouts import Timeouts

# Time for PostgreSQL to report its own timeout, before it is taken to be gone.
GRACE_SECONDS = 1
RUNS_UNPREPARED = 2


class TimeoutConnection(psycopg.Connection[Any]):
    timeouts: Timeouts
    behind_pooler: bool

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        try:
            opened = super().connect(*args, **kwargs)
        except psycopg.OperationalError as error:
            connections.note_refusal(error)
            raise
        opened.timeouts = settings.DATABASE_TIMEOUTS
        # A pooler makes up the process id that it greets a client with.
        behind_pooler = opened.execute("SELECT pg_backend_pid()").fetchone() != (
            opened.info.backend_pid,
        )
        if behind_pooler:
            opened.cursor_factory = _TimeoutCursor
        else:
            opened.execute("".join(opened.timeouts.statements(behind_pooler=False)))
        opened.behind_pooler = behind_pooler
        return opened

    @contextmanager
    def keeping_plans(self) -> Iterator[None]:
        """For statements that recur, which PostgreSQL takes longer to plan than to run."""
        usual = self.cursor_factory
        # Behind a pooler, the next statement may meet a session that has not prepared it.
        # And Django cannot log a prepared one.
        if not (self.behind_pooler or connection.queries_logged):
            self.cursor_factory, self.prepare_threshold = psycopg.Cursor, RUNS_UNPREPARED
        try:
            yield
        finally:
            self.cursor_factory = usual

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        """A frozen server enforces none of its limits, so this end keeps time too."""
        if self.timeouts.statement:
            kwargs.setdefault("timeout", self.timeouts.statement + GRACE_SECONDS)
        try:
            return super().wait(gen, *args, **kwargs)
        except psycopg.Error as error:
            unanswered = isinstance(error, psycopg.OperationalError) and not error.sqlstate
            is_fatal = error.diag.severity_nonlocalized in ("FATAL", "PANIC")
            # After a migration has changed a column's type, a kept plan fails for good.
            is_outdated = error.diag.source_function == "RevalidateCachedQuery"
            if not (unanswered or is_fatal or is_outdated):
                raise
            self.pgconn.finish()
            # The others are most likely dead too, and finding that out takes a wait for each.
            if pool := getattr(connection, "pool", None):
                pool.drain()
            raise psycopg.OperationalError(f"The connection was lost: {error}") from error


class _TimeoutCursor(psycopg.ClientCursor[Any]):
    """Sends the limits with each transaction's first statement, in the same round trip."""

    def execute(self, query: Any, *args: Any, **kwargs: Any) -> Self:
        opened = cast(TimeoutConnection, self.connection)
        is_first = opened.info.transaction_status == TransactionStatus.IDLE
        if not (is_first and query and isinstance(query, str)):
            return super().execute(query, *args, **kwargs)
        limits = opened.timeouts.statements(behind_pooler=True)
        super().execute("".join(limits) + query, *args, **kwargs)
        for _ in limits:
            self.nextset()
        return self
