"""Redis clients for a URL, with the timeouts and retries that the service relies on."""

from urllib.parse import urlsplit

import redis
import redis.asyncio
import redis.asyncio.retry
import redis.retry
from redis.backoff import NoBackoff

BlockingClient = redis.Redis
BLOCKING_ERRORS = (redis.RedisError, OSError)

_POOL_SIZE = 64
_CONNECT_SECONDS = 1


def async_client(url: str) -> redis.asyncio.Redis:
    """A pooled client. It has no socket timeout, since Database limits each call as a whole."""
    pool = redis.asyncio.BlockingConnectionPool.from_url(
        url,
        protocol=2,
        max_connections=_POOL_SIZE,
        timeout=None,
        socket_timeout=None,
        socket_connect_timeout=_CONNECT_SECONDS,
        # One more try replaces a pooled connection that died while idle.
        retry=redis.asyncio.retry.Retry(NoBackoff(), 1),
    )
    return redis.asyncio.Redis.from_pool(pool)


def blocking_client(url: str, timeout: float) -> redis.Redis:
    """A client for RQ, which cannot use an asynchronous one."""
    return redis.Redis.from_url(
        url,
        protocol=2,
        socket_timeout=timeout,
        socket_connect_timeout=_CONNECT_SECONDS,
        retry=redis.retry.Retry(NoBackoff(), 1),
    )


def without_secrets(url: str) -> str:
    """The URL as it may be shown: no user, password or options."""
    scheme, separator, rest = url.partition("://")
    if not separator:
        return "the given URL"
    if scheme == "unix":
        return f"unix://{urlsplit(url).path}"
    # Not urlsplit: a password with an unescaped `/`, `?` or `#` would pass for the host.
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"
