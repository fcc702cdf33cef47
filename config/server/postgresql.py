"""PostgreSQL connections on which no wait is endless."""

from typing import Any, Self

import psycopg
from django.conf import settings
from django.db import connection

from .bounds import Bounds

# Time for PostgreSQL to report its own timeout, before it is taken to be gone.
GRACE_SECONDS = 1


class BoundedConnection(psycopg.Connection[Any]):
    bounds: Bounds

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        opened = super().connect(*args, **kwargs)
        opened.bounds = bounds = settings.DATABASE_BOUNDS
        limits = {
            "lock_timeout": bounds.lock,
            "statement_timeout": bounds.statement,
            "idle_in_transaction_session_timeout": bounds.idle_transaction,
            # A frozen reader of many rows is not idle: its rows stay unsent.
            "tcp_user_timeout": bounds.idle_transaction,
        }
        # Not as start-up options, which connection poolers refuse.
        opened.execute(";".join(f"SET {name} = '{value}s'" for name, value in limits.items()))
        return opened

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        """A frozen server enforces none of its limits, so this end keeps time too."""
        if self.bounds.statement:
            kwargs.setdefault("timeout", self.bounds.statement + GRACE_SECONDS)
        try:
            return super().wait(gen, *args, **kwargs)
        except psycopg.Error as error:
            unanswered = isinstance(error, psycopg.OperationalError) and not error.sqlstate
            if not unanswered and error.diag.severity_nonlocalized not in ("FATAL", "PANIC"):
                raise
            self.pgconn.finish()
            # The others are most likely dead too, and finding that out takes a wait for each.
            if pool := getattr(connection, "pool", None):
                pool.drain()
            raise psycopg.OperationalError(f"The connection was lost: {error}") from error
