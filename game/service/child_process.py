"""A child process that runs functions at a lower priority, and never outlives its parent."""

import contextlib
import os
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

WHEN_IDLE = 20  # as a niceness: one past the lowest priority
# Numpy would start a thread for each core, and no kernel uses them.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


class ChildLost(Exception):
    """It died, or was ended for taking too long."""


class ChildProcess:
    """For one caller at a time. Functions and their results must pickle.

    Not a `ProcessPoolExecutor`: its children run the main script again, outlive a killed parent,
    and cannot be ended one by one.
    """

    def __init__(self, role: str, niceness: int) -> None:
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, role, str(theirs.fileno()), str(niceness)],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), **_ONE_THREAD},
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                process_group=0,  # Ctrl-C is for the parent
            )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, work: Callable[[], T], seconds: float) -> T:
        try:
            self._connection.send(work)
            if not self._connection.poll(seconds):
                raise TimeoutError(f"no answer in {seconds} seconds")
            result: T
            result, error = self._connection.recv()
        except (EOFError, OSError) as fault:
            self.close()
            raise ChildLost(repr(fault)) from fault
        if error:
            raise error
        return result

    def close(self) -> None:
        with self._process:
            self._process.kill()


def lower_priority(niceness: int) -> None:
    """Lower this process's priority, before it starts a thread."""
    os.nice(niceness)
    # Only Linux has these: one never interrupts another process, and the other yields at once.
    with contextlib.suppress(AttributeError, OSError):
        if niceness:
            policy = os.SCHED_IDLE if niceness == WHEN_IDLE else os.SCHED_BATCH
            os.sched_setscheduler(0, policy, os.sched_param(0))
    # It may share the cores between sessions first, and a niceness then counts only within one.
    with contextlib.suppress(OSError):
        if os.getsid(0) == os.getpid():
            Path("/proc/self/autogroup").write_text(str(min(niceness, 19)))


def _serve(connection: Connection) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            connection.send(_outcome(connection.recv()))


def _outcome(work: Callable[[], Any]) -> tuple[Any, Exception | None]:
    try:
        return work(), None
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    lower_priority(int(sys.argv[3]))
    _serve(Connection(int(sys.argv[2])))
