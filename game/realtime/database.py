"""Database work for sockets. Channels' own helper would put all of it on a single thread."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

_threads = ThreadPoolExecutor(settings.SOCKET_DATABASE_THREADS, "database")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run `work` off the event loop. It must be safe to repeat: a lost connection is retried."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_threads, _run, partial(work, *args, **kwargs))


async def release_connections() -> None:
    """Each thread keeps its connection between moves, so they are closed when the server stops."""
    everyone = threading.Barrier(settings.SOCKET_DATABASE_THREADS)

    def release() -> None:
        connection.close()
        everyone.wait()

    await asyncio.gather(*(in_database(release) for _ in range(everyone.parties)))


def discard_dead_connections() -> None:
    """After a restart of PostgreSQL every pooled connection is dead, not only this thread's."""
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()


def _run(work: Callable[[], T]) -> T:
    try:
        return work()
    except (InterfaceError, OperationalError):
        discard_dead_connections()
        return work()
