"""A small site is counted for each visit to the page. A worker counts a large one."""

from datetime import timedelta

from django.utils import timezone

from game.models import Game
from game.service import queues

from . import counting
from .figures import Usage
from .models import Snapshot

MOST_GAMES_COUNTED_LIVE = 10_000
FRESH_FOR = timedelta(minutes=15)


def latest() -> Usage | None:
    """None until a large site's first count. Asks for a new one if this is stale."""
    if _is_small():
        return counting.count()
    usage = _stored()
    if is_stale(usage):
        queues.request_throttled(queues.COUNT_USAGE)
    return usage


def renew() -> None:
    if not _is_small() and is_stale(_stored()):
        Snapshot.objects.update_or_create(pk=1, defaults={"figures": counting.count().as_json()})


def is_stale(usage: Usage | None) -> bool:
    return usage is None or timezone.now() - usage.counted_at > FRESH_FOR


def _is_small() -> bool:
    return not Game.objects.all()[MOST_GAMES_COUNTED_LIVE:].exists()


def _stored() -> Usage | None:
    snapshot = Snapshot.objects.first()
    try:
        return Usage.from_json(snapshot.figures) if snapshot else None
    except (KeyError, TypeError):
        return None  # Another release stored other figures, so count again.
