import asyncio
import random
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from ..service import limits
from ..service.viewer import Viewer

# Not the database threads: a frozen Redis must hold up no move.
cache_threads = ThreadPoolExecutor(4, "limits")


@asynccontextmanager
async def seated(viewer: Viewer, address: str) -> AsyncIterator[None]:
    """Count one open socket against the viewer's limit for as long as this lasts."""
    loop = asyncio.get_running_loop()
    seats = limits.SOCKETS if viewer.known else limits.SOCKETS_OF_STRANGERS
    who = viewer.tag if viewer.known else limits.network_of(address)
    seat = await loop.run_in_executor(cache_threads, seats.take, who)
    interval = seats.LAPSE_SECONDS * 2 / 3
    timer: asyncio.TimerHandle

    def renew() -> None:
        nonlocal timer
        cache_threads.submit(seats.renew, seat)
        timer = loop.call_later(interval, renew)

    # Out of step, or sockets that opened together would all renew together.
    timer = loop.call_later(random.uniform(0, interval), renew)
    try:
        yield
    finally:
        timer.cancel()
        cache_threads.submit(seats.release, seat)
