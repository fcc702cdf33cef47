import contextlib
import time
from collections.abc import Iterable

import psutil


class Meter:
    """CPU and memory of some processes."""

    def __init__(self, pids: Iterable[int], with_children: bool = False) -> None:
        self._roots, self._with_children = [psutil.Process(pid) for pid in pids], with_children

    def cpu_seconds(self) -> float:
        total = 0.0
        for process in self._processes():
            with contextlib.suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[: 4 if self._with_children else 2])
        return total

    def megabytes(self) -> float:
        """Resident, so what the processes share counts for each."""
        return sum(process.memory_info().rss for process in self._processes()) / 2**20

    def wait_until_idle(self) -> None:
        """Wait out a start: loading the advisor and, when embedded, minting."""
        before = -1.0
        while self.cpu_seconds() - before > 0.1:
            before = self.cpu_seconds()
            time.sleep(1)

    def _processes(self) -> list[psutil.Process]:
        children = [each for root in self._roots if self._with_children for each in root.children()]
        return self._roots + children
