from django.core.cache import cache
from redis import RedisError

from .. import jobs

REMIND_AFTER_SECONDS = 20


def remind(name: str, *arguments: str) -> None:
    """Ask for a task on behalf of pages that poll: once in a while, however many they are."""
    try:
        due = cache.add(":".join(["reminder", name, *arguments]), True, REMIND_AFTER_SECONDS)
    except RedisError:
        # The broker is the same Redis. The next poll tries again.
        return
    if due:
        jobs.request(name, *arguments)
