import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from ..service import limits
from ..service.viewer import Viewer
from .background import PeriodicBatch

# Not the database threads: a frozen Redis must hold up no move.
cache_threads = ThreadPoolExecutor(4, "limits")


async def _renew(slots: list[str]) -> None:
    await asyncio.wrap_future(cache_threads.submit(limits.Slots.renew_all, slots))


_renewals = PeriodicBatch(limits.Slots.LAPSE_SECONDS * 2 / 3, _renew)


@asynccontextmanager
async def holding_slot(viewer: Viewer, address: str) -> AsyncIterator[None]:
    """Count one open socket against the viewer's limit for as long as this lasts."""
    loop = asyncio.get_running_loop()
    slots = limits.SOCKETS if viewer.known else limits.SOCKETS_OF_STRANGERS
    who = viewer.tag if viewer.known else limits.network_of(address)
    slot = await loop.run_in_executor(cache_threads, slots.take, who)
    try:
        with _renewals.including(slot):
            yield
    finally:
        cache_threads.submit(slots.release, slot)
