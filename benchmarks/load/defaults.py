"""`manage.py` with one piece of our own put back to the framework's default, to see if it pays."""

import os
import sys
from typing import Any
from unittest.mock import patch

import django
from django.conf import settings

from config.cli import manage


def _djangos_handler() -> None:
    from django.core.handlers.asgi import ASGIHandler

    patch("config.server.page_threads.PagesHandler", ASGIHandler).start()


def _every_move_to_redis() -> None:
    from game.realtime.broadcasts import Broadcaster

    async def set_membership(self: Any, channel: str, group: str, wanted: bool) -> None:
        await (self._layer.group_add if wanted else self._layer.group_discard)(group, channel)

    patch.multiple(
        Broadcaster, publish_as_listener=Broadcaster.publish, _set_membership=set_membership
    ).start()


def _djangos_cache() -> None:
    backend = "django.core.cache.backends.redis.RedisCache"
    settings.CACHES["default"] = {"BACKEND": backend, "LOCATION": settings.REDIS_URL}


PIECES = {
    "page-threads": _djangos_handler,
    "greetings": _every_move_to_redis,
    "cache": _djangos_cache,
}

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    PIECES[sys.argv.pop(1)]()
    manage(sys.argv)
