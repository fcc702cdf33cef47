"""Web processes share out the connections that PostgreSQL allows, and say when they run out."""

import logging
import re
import time
from typing import Any, NamedTuple

from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import connection

# For workers, commands, and a web process that has only just started.
KEPT_FREE = 10
SHARE_EVERY_SECONDS = 2
REFUSAL_REMEMBERED_SECONDS = 10
ADVICE = "Raise its max_connections, run fewer processes, or put PgBouncer before it."
RAN_OUT = f"PostgreSQL has no connection left to give. {ADVICE}"

# A refusal to connect carries no code. The last wording is PgBouncer's.
_REFUSAL = re.compile("too many (clients|connections)|connection slots|no more connections")
# Each web process has one connection under this name. A limit of -1 is none.
_COUNT = """
SELECT (SELECT count(*) FROM pg_stat_activity WHERE application_name = %s), least(
    current_setting('max_connections')::int
        - current_setting('superuser_reserved_connections')::int,
    (SELECT nullif(rolconnlimit, -1) FROM pg_roles WHERE rolname = session_user),
    (SELECT nullif(datconnlimit, -1) FROM pg_database WHERE datname = current_database())
)
"""

logger = logging.getLogger(__name__)

_refused_at: float | None = None


class Supply(NamedTuple):
    web_processes: int
    allowed: int

    @property
    def share(self) -> int:
        """What one process's pool may hold, beside its connection for shared commits."""
        return (self.allowed - KEPT_FREE) // self.web_processes - 1

    @property
    def shortage(self) -> str:
        if self.share >= _smallest_pool():
            return ""
        needed = self.web_processes * (_smallest_pool() + 1) + KEPT_FREE
        return (
            f"PostgreSQL allows {self.allowed} connections, and this site needs {needed} "
            f"(web processes: {self.web_processes}). {ADVICE}"
        )


def supply() -> Supply | None:
    """None on SQLite, and behind a pooler, which does the sharing itself."""
    if connection.vendor != "postgresql":
        return None
    with connection.cursor() as cursor:
        if connection.connection.behind_pooler:
            return None
        cursor.execute(_COUNT, [settings.SHARED_COMMIT_NAME])
        web_processes, allowed = cursor.fetchone()
    return Supply(max(1, web_processes), allowed)


def share_for_ever() -> None:
    """A pool that is over its share gives up a connection whenever one has lain idle."""
    pool: Any = getattr(connection, "pool", None)
    most = pool.max_size if pool else 0
    while pool:
        try:
            if not (found := supply()):
                return
            if (size := min(most, max(_smallest_pool(), found.share))) != pool.max_size:
                pool.resize(min(pool.min_size, size), size)
            if found.shortage:
                logger.warning(found.shortage)
        except DatabaseFault:
            pass  # Whatever needs the database says that it is away.
        finally:
            connection.close()
        time.sleep(SHARE_EVERY_SECONDS)


def note_refusal(error: Exception) -> None:
    global _refused_at
    if _REFUSAL.search(str(error)):
        _refused_at = time.monotonic()
        logger.warning(RAN_OUT)


def have_run_out() -> bool:
    return _refused_at is not None and time.monotonic() - _refused_at < REFUSAL_REMEMBERED_SECONDS


def _smallest_pool() -> int:
    # The sockets' threads keep theirs, and pages take turns with the rest.
    return settings.SOCKET_DATABASE_THREADS + 2
