"""The cache on Redis. It holds nothing that must survive, so while Redis is away it is merely empty."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import Redis, RedisError

logger = logging.getLogger(__name__)
# Django makes a backend for each thread and each ASGI request, and each would open connections of its own.
_clients: dict[tuple[str, ...], Redis] = {}


@contextmanager
def _unless_away() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        logger.warning("The cache does not answer: %s", error)


class _Client(RedisCacheClient):
    _servers: list[str]

    def get_client(self, key: Any = None, *, write: bool = False) -> Redis:
        if (servers := tuple(self._servers)) not in _clients:
            _clients[servers] = super().get_client(key, write=True)
        return _clients[servers]

    def get(self, key: Any, default: Any) -> Any:
        with _unless_away():
            return super().get(key, default)
        return default

    def set(self, key: Any, value: Any, timeout: Any) -> None:
        with _unless_away():
            super().set(key, value, timeout)

    def delete(self, key: Any) -> bool:
        with _unless_away():
            return super().delete(key)
        return False


class Cache(RedisCache):
    """`get`, `set` and `delete` never fail. `add` and `incr` do, since their callers act on the answer."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._class = _Client
