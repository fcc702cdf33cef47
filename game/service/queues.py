"""Ask the workers for a task by name, without waiting on the broker."""

import functools
import logging
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import Any

import orjson
import redis
from celery import current_app
from django.conf import settings
from django.core.cache import cache
from kombu.transport import memory

# The part before the dot is the queue.
MINT_DAILIES = "minting.dailies"
MINT_LEVEL_DEALS = "minting.level_deals"
MINT_RACE_DEALS = "minting.race_deals"
MINT_TOURNAMENT_DEALS = "minting.tournament_deals"
MINT_WEEKLY_DEALS = "minting.weekly_deals"
OPEN_WEEKLY = "upkeep.open_weekly"
FIND_PUZZLES = "minting.puzzles"
EXPIRE_GAMES = "upkeep.expire_games"
PURGE = "upkeep.purge"
SEND_REMINDERS = "upkeep.send_reminders"
RATE_DEALS = "upkeep.rate_deals"
CHECK_FAIR_PLAY = "reviews.fair_play"
COUNT_USAGE = "reviews.usage"
CHECK_NAMES = "reviews.names"
THROTTLE_SECONDS = 20
LOOKED_AT_MOST = 1000

logger = logging.getLogger(__name__)

_sender = ThreadPoolExecutor(1, "jobs")
_unsent: set[tuple[str, tuple[str, ...]]] = set()
_lock = threading.Lock()
_held: ContextVar[list[tuple[str, ...]]] = ContextVar("held")


def request(name: str, *arguments: str) -> None:
    """Queue it, unless it is waiting already.

    Best effort: every task does whatever is missing, so asking again makes up for a loss.
    """
    if (held := _held.get(None)) is not None:
        held.append((name, *arguments))
        return
    with _lock:
        if (name, arguments) in _unsent:
            return
        _unsent.add((name, arguments))
    _sender.submit(_send, name, arguments)


def requests_of(work: Callable[[], object]) -> list[tuple[str, ...]]:
    """Run it, and return the tasks that it asks for unsent: for a process without the broker."""
    held: list[tuple[str, ...]] = []
    context = copy_context()
    context.run(_held.set, held)
    context.run(work)
    return held


def request_throttled(name: str, *arguments: str) -> None:
    """Ask for a task on behalf of pages that poll: once in a while, however many they are."""
    if cache.add(":".join(["reminder", name, *arguments]), True, THROTTLE_SECONDS):
        request(name, *arguments)


def note_worker_alive() -> None:
    cache.set("worker-seen", time.time(), timeout=None)


def seconds_without_worker() -> float:
    """Counted from the first time of asking if the cache has forgotten."""
    return time.time() - float(cache.get_or_set("worker-seen", time.time, timeout=None) or 0)


def _send(name: str, arguments: tuple[str, ...]) -> None:
    with _lock:
        _unsent.discard((name, arguments))
    try:
        if not _is_waiting(name, arguments):
            current_app.send_task(name, arguments, retry=False, argsrepr=repr(arguments))
    except Exception as error:
        logger.warning("Could not queue %s: %s", name, error)


def _is_waiting(name: str, arguments: tuple[str, ...]) -> bool:
    """Asked of the queue itself. A note kept beside it could outlive a lost message."""
    wanted = name, repr(arguments)
    headers = (message["headers"] for message in _messages(name.partition(".")[0]))
    return any((each.get("task"), each.get("argsrepr")) == wanted for each in headers)


def _messages(queue: str) -> Iterable[dict[str, Any]]:
    if settings.REDIS_URL:
        newest: Any = _broker(settings.REDIS_URL).lrange(queue, 0, LOOKED_AT_MOST - 1)
        return map(orjson.loads, newest)
    waiting = memory.Channel.queues.get(queue)
    return list(waiting.queue) if waiting else []


@functools.cache
def _broker(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_connect_timeout=2, socket_timeout=2)
