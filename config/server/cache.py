"""A Redis cache that steps aside when Redis does. Nothing in it has to last.

Django's own raises while Redis is down, and allauth's sign-in would fail with it.
"""

import functools
import logging
import time
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

# So that a frozen Redis costs one request its timeout, not every request.
REST_SECONDS = 5

logger = logging.getLogger(__name__)


class _Backends:
    def __init__(self, url: str, timeout: float) -> None:
        options = {"socket_connect_timeout": timeout, "socket_timeout": timeout}
        self.redis = RedisCache(url, {"OPTIONS": options})
        self.local = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 100_000}})
        self.resting_until = 0.0

    def call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.resting_until:
            try:
                return getattr(self.redis, method)(*args, **kwargs)
            except RedisError as error:
                self.resting_until = time.monotonic() + REST_SECONDS
                logger.warning("Redis does not answer; limits are per process for now: %r", error)
        return getattr(self.local, method)(*args, **kwargs)


# Under ASGI, Django builds a cache object for every request. They share one pool through this.
_backends = functools.cache(_Backends)


def _from_either(method: str) -> Any:
    @functools.wraps(getattr(BaseCache, method))
    def call(self: "RedisOrLocalCache", *args: Any, **kwargs: Any) -> Any:
        return self.backends.call(method, *args, **kwargs)

    return call


class RedisOrLocalCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.backends = _backends(url, params["OPTIONS"]["timeout"])

    add, get, get_many, set = map(_from_either, ("add", "get", "get_many", "set"))
    set_many = _from_either("set_many")
    touch, incr, delete, clear = map(_from_either, ("touch", "incr", "delete", "clear"))
