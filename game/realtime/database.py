"""Database work for sockets. Channels' own helper would put all of it on a single thread."""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils import translation

from accounts import languages

from ..service.threads import DatabaseThreads

P = ParamSpec("P")
T = TypeVar("T")

# A failure that took longer is a limit running out, and a second try would only double it.
RETRY_WITHIN_SECONDS = 1
RELEASE_SECONDS = 3

logger = logging.getLogger(__name__)

# They keep their connections, or every move would pay a round trip for the pool's health check.
_threads = DatabaseThreads(settings.SOCKET_DATABASE_THREADS, "database")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run `work` off the event loop. It must be safe to repeat: a lost connection is retried."""
    language = languages.active()

    def in_callers_language() -> T:
        translation.activate(language)
        return work(*args, **kwargs)

    return await _threads.run(partial(_run, in_callers_language))


async def release_connections() -> None:
    """Each thread keeps its connection between moves, so they are closed when the server stops."""
    everyone = threading.Barrier(settings.SOCKET_DATABASE_THREADS)

    def release() -> None:
        connection.close()
        with contextlib.suppress(threading.BrokenBarrierError):
            everyone.wait(RELEASE_SECONDS)

    releases = [asyncio.wrap_future(_threads.submit(release)) for _ in range(everyone.parties)]
    await asyncio.wait(releases, timeout=RELEASE_SECONDS)


def _run(work: Callable[[], T], may_retry: bool = True) -> T:
    began = time.monotonic()
    try:
        return work()
    except (InterfaceError, OperationalError) as error:
        # The pool replaces it if it is dead, and the others with it.
        connection.close()
        if may_retry and time.monotonic() - began < RETRY_WITHIN_SECONDS:
            return _run(work, may_retry=False)
        logger.warning("The database failed: %s", error)
        DatabaseThreads.note_fault(error)
        raise
