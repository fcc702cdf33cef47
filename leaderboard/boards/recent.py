"""What is the same for every reader, read by each process at most once a second."""

from collections.abc import Callable
from threading import Lock
from typing import TypeVar

from django.core.cache import caches

T = TypeVar("T")

# Past this the database is in trouble, and readers should not meet its timeout one after another.
LONGEST_WAIT_SECONDS = 0.5

_reading = Lock()


def recently(key: str, read: Callable[[], T], will_do: Callable[[T], bool] = lambda _: True) -> T:
    """What `read` gave a moment ago, if that `will_do`, or else what it gives now.

    Every reader gets it, so it must depend neither on the viewer nor on the language.
    """
    cache = caches["recent"]
    kept: T | None = cache.get(key)
    if kept is not None and will_do(kept):
        return kept
    has_turn = _reading.acquire(timeout=LONGEST_WAIT_SECONDS)
    try:
        # Whoever had the turn before may have read it.
        if (kept := cache.get(key)) is None or not will_do(kept):
            cache.set(key, kept := read())
        return kept
    finally:
        if has_turn:
            _reading.release()
