"""Collecting garbage in a web process, where every move waits for a collection.

Python's full collection walks every open socket, which takes a second for 5,000. So what has
survived a moment is set aside, and looked at again only when much of it must be garbage.
"""

import gc
import sys
import time

from game.service import metrics

LOOK_SECONDS = 0.5
# About twice what an open socket holds. A closed one leaves a quarter of that in cycles.
BLOCKS_A_SOCKET = 1000
_NEVER = 2**31 - 1


class Collector:
    def __init__(self) -> None:
        self._without_sockets = sys.getallocatedblocks()

    def collect(self, sockets: int) -> None:
        allowance = BLOCKS_A_SOCKET * sockets
        is_swollen = sys.getallocatedblocks() > 1.5 * self._without_sockets + allowance
        if is_swollen:
            gc.unfreeze()
        gc.collect()
        gc.freeze()
        if is_swollen:
            # Whatever is left is in use, and must not set off the next one.
            self._without_sockets = max(self._without_sockets, sys.getallocatedblocks() - allowance)


def collect_for_ever() -> None:
    gc.set_threshold(300, 0, _NEVER)
    collector = Collector()
    while True:
        [gauge] = metrics.OPEN_SOCKETS.collect()
        collector.collect(int(gauge.samples[0].value))
        time.sleep(LOOK_SECONDS)
