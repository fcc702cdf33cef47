import contextlib
from collections.abc import Iterable

import psutil


class Meter:
    """CPU and memory of some processes and their children."""

    def __init__(self, pids: Iterable[int]) -> None:
        self._roots = [psutil.Process(pid) for pid in pids]

    def cpu_seconds(self) -> float:
        total = 0.0
        for root in self._roots:
            for process in (root, *root.children()):
                with contextlib.suppress(psutil.NoSuchProcess):
                    total += sum(process.cpu_times()[:4])
        return total

    def megabytes(self) -> float:
        return sum(root.memory_info().rss for root in self._roots) / 2**20
