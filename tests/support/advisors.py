"""The advisor's real processes, held or watched."""

import os
from contextlib import contextmanager

import psutil

from game.service import advisors


@contextmanager
def advisor_held(folder):
    """The one advisor is busy for as long as this lasts. Gives its process."""
    os.mkfifo(gate := folder / "gate")
    process = psutil.Process(advisors.STUDY.ask(os.getpid))
    advisors.STUDY.submit(gate.read_text)
    with gate.open("w"):
        yield process
    gate.unlink()


def helpers_of(server, role):
    living = (each for each in psutil.Process(server.pid).children() if not has_ended(each))
    return [each for each in living if role in each.cmdline()]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def has_loaded_numba(process):
    return any("llvmlite" in each.path for each in psutil.Process(process.pid).memory_maps())
