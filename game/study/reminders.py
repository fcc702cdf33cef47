from django.core.cache import cache

from .. import jobs

REMIND_AFTER_SECONDS = 20


def remind(name: str, *arguments: str) -> None:
    """Ask for a task on behalf of pages that poll: once in a while, however many they are."""
    if cache.add(":".join(["reminder", name, *arguments]), True, REMIND_AFTER_SECONDS):
        jobs.request(name, *arguments)
