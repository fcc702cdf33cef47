"""How long each kind of process waits for PostgreSQL, and may keep others waiting."""

from typing import NamedTuple

from django.conf import settings
from django.db import connection


class Timeouts(NamedTuple):
    """In seconds, where 0 is no limit.

    `lock` is below `idle_transaction`. A frozen process's other transactions then give up their
    places in line for a lock, rather than each get it in turn and idle on it.
    """

    lock: float
    idle_transaction: float
    statement: float

    def statements(self, behind_pooler: bool) -> list[str]:
        """A pooler lends a session to others, so there they last for one transaction only."""
        limits = {
            "lock_timeout": self.lock,
            "statement_timeout": self.statement,
            "idle_in_transaction_session_timeout": self.idle_transaction,
            # A frozen reader of many rows is not idle: its rows stay unsent.
            "tcp_user_timeout": self.idle_transaction,
        }
        scope = "LOCAL" if behind_pooler else "SESSION"
        return [f"SET {scope} {name} = {value * 1000:.0f};" for name, value in limits.items()]


WEB = Timeouts(lock=2, idle_transaction=5, statement=5)
# Moves that share a commit do not wait long: they can go one by one.
SHARED_COMMIT = WEB._replace(lock=0.5, statement=1)
WORKER = Timeouts(lock=5, idle_transaction=10, statement=120)
# Migrating, restoring and rebuilding take as long as there is data.
COMMAND = Timeouts(lock=20, idle_transaction=600, statement=0)


def adopt(timeouts: Timeouts) -> None:
    """For all of this process's connections from now on."""
    settings.DATABASE_TIMEOUTS = timeouts
    if (pool := getattr(connection, "pool", None)) and not pool.closed:
        pool.drain()
