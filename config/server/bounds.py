"""How long each kind of process waits for PostgreSQL, and may keep others waiting."""

from typing import NamedTuple

from django.conf import settings
from django.db import connection


class Bounds(NamedTuple):
    """In seconds, where 0 is no limit.

    `lock` is below `idle_transaction`. A frozen process's other transactions then give up their
    places in line for a lock, rather than each get it in turn and idle on it.
    """

    lock: int
    idle_transaction: int
    statement: int


WEB = Bounds(lock=2, idle_transaction=5, statement=5)
WORKER = Bounds(lock=5, idle_transaction=10, statement=120)
# Migrating, restoring and rebuilding take as long as there is data.
COMMAND = Bounds(lock=20, idle_transaction=600, statement=0)


def adopt(bounds: Bounds) -> None:
    """For all of this process's connections from now on."""
    settings.DATABASE_BOUNDS = bounds
    if (pool := getattr(connection, "pool", None)) and not pool.closed:
        pool.drain()
