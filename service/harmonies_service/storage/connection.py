"""Redis clients for an address, with the timeouts and retries that the service relies on."""

import asyncio
import random
import re
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import redis
import redis.asyncio
import redis.asyncio.retry
import redis.retry
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.sentinel import SentinelConnectionPool
from redis.backoff import ConstantBackoff, NoBackoff
from redis.exceptions import RedisClusterException, ResponseError

from harmonies_service.storage import disk
from harmonies_service.storage.address import Address

AsyncClient = redis.asyncio.Redis | RedisCluster
BlockingClient = redis.Redis
# RedisClusterException is no RedisError.
REDIS_ERRORS = (redis.RedisError, RedisClusterException, OSError)

_POOL_SIZE = 64
_COMMON: dict[str, Any] = {"protocol": 2, "socket_connect_timeout": 1}
# Both are below the limit on a call. Only its own timeout makes redis-py turn to another server.
_SENTINEL_SECONDS = 0.5
_CLUSTER_NODE_SECONDS = 1
# The second field names the history that a promoted replica took over.
_SET_BY_A_FAILOVER = re.compile(rb"^(?:role|master_replid2):\w+", re.M)


class _WaitingSentinelPool(SentinelConnectionPool, redis.asyncio.BlockingConnectionPool):  # type: ignore[misc]
    """Sentinel's own pool fails a call when every connection is in use."""


class _WaitingCluster(RedisCluster):
    """The cluster's own pools do so too."""

    def __init__(self, **options: Any) -> None:
        # Pipelines go past the turnstile, so they need room of their own.
        super().__init__(max_connections=16 * _POOL_SIZE, **options)
        self._turnstile = asyncio.Semaphore(_POOL_SIZE)

    async def execute_command(self, *command: Any, **options: Any) -> Any:
        async with self._turnstile:
            return await super().execute_command(*command, **options)


def async_client(address: Address, on_failover: Callable[[], None]) -> AsyncClient:
    """`on_failover` is called when a single address has led the client to a second master."""
    if address.layout == "cluster":
        return _WaitingCluster(
            startup_nodes=[ClusterNode(*host) for host in address.hosts],
            dynamic_startup_nodes=False,  # The given names outlast the addresses of today's nodes.
            socket_timeout=_CLUSTER_NODE_SECONDS,
            retry=redis.asyncio.retry.Retry(ConstantBackoff(0.05), 2),
            **_completed(address.options),
        )
    connect = _noticing(on_failover) if address.layout == "single" else None
    # One more try replaces a pooled connection that died while idle.
    return _pooled(address, retries=1, redis_connect_func=connect)


def subscriber_client(address: Address) -> redis.asyncio.Redis:
    """For one subscription, whose owner reconnects. Any node hears what a cluster publishes."""
    if address.layout == "cluster":
        address = address.node(random.choice(address.hosts))
    return _pooled(address, retries=0)


async def close(client: AsyncClient) -> None:
    await client.aclose()
    if isinstance(pool := getattr(client, "connection_pool", None), SentinelConnectionPool):
        await pool.sentinel_manager.aclose()


def describe(error: BaseException) -> str:
    """The cause in one line, without the commands and client settings that redis-py quotes."""
    text = re.sub(r"Command # .* caused error: |<redis\S*\(<.*?>\)> - ", "", str(error), flags=re.S)
    text = " ".join(text.split()) or type(error).__name__
    return f"{disk.FULL} ({text})" if disk.explains(text) else text


def blocking_client(address: Address, timeout: float) -> redis.Redis:
    """A client for RQ, which can use neither an asynchronous one nor a cluster."""
    options = {"socket_timeout": timeout, "retry": redis.retry.Retry(NoBackoff(), 1)}
    options |= _completed(address.options)
    if address.layout == "sentinel":
        sentinels: Any = redis.Sentinel(address.hosts, sentinel_kwargs=_for_sentinels(address))
        master: redis.Redis = sentinels.master_for(address.name, **options)
        return master
    return redis.Redis.from_pool(redis.ConnectionPool(**_placed(address, options, redis)))


def _noticing(on_failover: Callable[[], None]) -> Callable[[Any], Awaitable[None]]:
    """Sets a connection up, and compares its server with that of the pool's earlier ones."""
    servers: set[tuple[bytes, ...]] = set()

    async def connect(connection: redis.asyncio.Connection) -> None:
        await connection.on_connect()
        await connection.send_command("INFO", "replication")
        with suppress(ResponseError):  # An ACL may forbid INFO.
            servers.add(tuple(_SET_BY_A_FAILOVER.findall(await connection.read_response())))
        if len(servers) > 1:
            on_failover()

    return connect


def _pooled(address: Address, retries: int, **options: Any) -> redis.asyncio.Redis:
    """It has no socket timeout, since its user limits each call as a whole."""
    options |= {
        "max_connections": _POOL_SIZE,
        "timeout": None,
        "socket_timeout": None,
        "retry": redis.asyncio.retry.Retry(NoBackoff(), retries),
    }
    options |= _completed(address.options)
    pool: redis.asyncio.ConnectionPool
    if address.layout == "sentinel":
        sentinels = redis.asyncio.Sentinel(address.hosts, sentinel_kwargs=_for_sentinels(address))
        pool = _WaitingSentinelPool(address.name, sentinels, **options)  # type: ignore[no-untyped-call]
    else:
        pool = redis.asyncio.BlockingConnectionPool(**_placed(address, options, redis.asyncio))
    return redis.asyncio.Redis.from_pool(pool)


def _placed(address: Address, options: dict[str, Any], library: Any) -> dict[str, Any]:
    """A pool's options for a single Redis. `library` is redis or redis.asyncio."""
    options = dict(options)
    kind = library.SSLConnection if options.pop("ssl", False) else library.Connection
    if not address.hosts:
        kind = library.UnixDomainSocketConnection
        return options | {"connection_class": kind, "path": address.name}
    host, port = address.hosts[0]
    return options | {"connection_class": kind, "host": host, "port": port}


def _for_sentinels(address: Address) -> dict[str, Any]:
    timeouts = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), _SENTINEL_SECONDS)
    return _completed(address.sentinel_options) | timeouts


def _completed(options: dict[str, Any]) -> dict[str, Any]:
    if not options.get("ssl"):
        return _COMMON | options
    # From 3.13, Python demands extensions that `openssl req -x509` leaves out of an authority.
    # The chain, its dates and the host's name are verified all the same.
    return _COMMON | options | {"ssl_exclude_verify_flags": [ssl.VERIFY_X509_STRICT]}
