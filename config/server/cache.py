"""A Redis cache that steps aside when Redis does. It holds only counters and throttles."""

import functools
import logging
import time
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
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

    def call(self, method: str, *args: Any) -> Any:
        if time.monotonic() >= self.resting_until:
            try:
                return getattr(self.redis, method)(*args)
            except RedisError as error:
                self.resting_until = time.monotonic() + REST_SECONDS
                logger.warning("Redis does not answer; limits are per process for now: %r", error)
        return getattr(self.local, method)(*args)


# Under ASGI, Django builds a cache object for every request. They share one pool through this.
_backends = functools.cache(_Backends)


class RedisOrLocalCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._call = _backends(url, params["OPTIONS"]["timeout"]).call

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        return bool(self._call("add", key, value, timeout, version))

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return self._call("get", key, default, version)

    def get_many(self, keys: Any, version: int | None = None) -> dict[Any, Any]:
        return dict(self._call("get_many", keys, version))

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        self._call("set", key, value, timeout, version)

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        return bool(self._call("touch", key, timeout, version))

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        return int(self._call("incr", key, delta, version))

    def delete(self, key: Any, version: int | None = None) -> bool:
        return bool(self._call("delete", key, version))

    def clear(self) -> None:
        self._call("clear")
