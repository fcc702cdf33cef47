"""Whole requests for the usage page, through every middleware, and the count behind it."""

import os
import statistics
import time
from collections.abc import Callable
from unittest.mock import patch

import psutil
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import User
from config.db import timeouts
from game.models import Game
from leaderboard.usage import snapshots

from .usage_data import fill

PAGE_LIMIT_SECONDS = 0.5
SAMPLES = 20


def measure(games: int, recent: float) -> bool:
    """Print the figures, and say whether they are within the limits."""
    call_command("migrate", verbosity=0)
    fill(games, recent)
    client = Client()
    client.force_login(User.objects.create(pk=games, username="moderator", is_staff=True))
    # So that the first request for the page does not pay for importing the whole site.
    client.get("/admin/")
    print(f"{connection.vendor}: {Game.objects.count():,} games, {recent:.0%} of them recent")
    print("| Case | Seconds | Of which this process's CPU |\n|---|--:|--:|")

    def page() -> None:
        cache.clear()
        assert b"Players by day" in client.get("/admin/usage/").content

    _adopt(timeouts.WORKER)
    memory = psutil.Process().memory_info().rss
    count = _report("the worker's count", snapshots.renew)
    grown = psutil.Process().memory_info().rss - memory
    _adopt(timeouts.WEB)
    first = _report("the page, first request", page)
    _report(f"the page, median of {SAMPLES}", page, SAMPLES)
    _adopt(timeouts.WORKER)
    with patch.object(snapshots, "MOST_GAMES_COUNTED_LIVE", games):
        _report("baseline: the page counts the games itself", page)
    usage = snapshots.latest()
    assert usage
    print(f"{usage.players:,} players, {usage.endings.total():,} of them newcomers.")
    print(f"The count grew the process by {grown / 1e6:.0f} MB.")
    print(f"Load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")
    return first <= PAGE_LIMIT_SECONDS and count <= timeouts.WORKER.statement


def _adopt(limits: timeouts.Timeouts) -> None:
    connection.close()
    timeouts.adopt(limits)


def _report(case: str, work: Callable[[], None], samples: int = 1) -> float:
    times = []
    for _ in range(samples):
        began, cpu = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - began, time.process_time() - cpu))
    seconds, cpu = statistics.median_low(times)
    print(f"| {case} | {seconds:.3f} | {cpu:.3f} |", flush=True)
    return seconds
