import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from ..service import limits
from ..service.viewer import Viewer
from .rounds import Round

# Not the database threads: a frozen Redis must hold up no move.
cache_threads = ThreadPoolExecutor(4, "limits")


async def _renew(seats: list[str]) -> None:
    await asyncio.wrap_future(cache_threads.submit(limits.Seats.renew_all, seats))


_renewals = Round(limits.Seats.LAPSE_SECONDS * 2 / 3, _renew)


@asynccontextmanager
async def seated(viewer: Viewer, address: str) -> AsyncIterator[None]:
    """Count one open socket against the viewer's limit for as long as this lasts."""
    loop = asyncio.get_running_loop()
    seats = limits.SOCKETS if viewer.known else limits.SOCKETS_OF_STRANGERS
    who = viewer.tag if viewer.known else limits.network_of(address)
    seat = await loop.run_in_executor(cache_threads, seats.take, who)
    try:
        with _renewals.including(seat):
            yield
    finally:
        cache_threads.submit(seats.release, seat)
