"""Metrics that are read from Redis at each scrape, so they stay true when no worker is left."""

import asyncio
from collections.abc import Iterator

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from harmonies_service.context import Context
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import LANES
from harmonies_service.storage import health
from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.errors import Unavailable, Unreadable

# For each of RQ's queues, the milliseconds that its first job has waited. They are read off the
# job's time to live, which needs no worker's clock. A job that is gone has waited all of that.
_QUEUED_FOR = Script(
    """
local waits = {}
for at, queue in ipairs(KEYS) do
    local id = redis.call('LINDEX', queue, 0)
    waits[at] = 0
    if id then
        local job = 'rq:job:' .. id
        local ttl, left = tonumber(redis.call('HGET', job, 'ttl')) or 600, redis.call('PTTL', job)
        if left ~= -1 then waits[at] = ttl * 1000 - math.max(left, 0) end
    end
end
return waits
""",
    writes=False,
)


class RedisMetrics(Collector):
    """One reading. A `Gauge` would not do: under `serve`, its last value lives on in a file."""

    def __init__(self, waits: dict[str, int] | None, writable: bool) -> None:
        self._waits, self._writable = waits, writable

    def collect(self) -> Iterator[GaugeMetricFamily]:
        up = self._waits is not None
        yield GaugeMetricFamily("harmonies_redis_up", "Whether Redis answered this scrape.", up)
        yield GaugeMetricFamily(
            "harmonies_redis_writable", "Whether Redis would take a write.", self._writable
        )
        age = GaugeMetricFamily(
            "harmonies_oldest_due_seconds",
            "How long the oldest due work has waited for a worker.",
            labels=["lane"],
        )
        for lane, ms in (self._waits or {}).items():
            age.add_metric([lane], ms / 1000)
        yield age


async def read(context: Context) -> RedisMetrics:
    waits, queued, writable = await asyncio.gather(
        _due_waits(context), _queued_waits(context), _writable(context.db)
    )
    if waits:
        waits = {lane: max(ms, queued.get(lane, 0)) for lane, ms in waits.items()}
    return RedisMetrics(waits, writable)


async def _due_waits(context: Context) -> dict[str, int] | None:
    try:
        return await due.longest_waits(context)
    except Unavailable:
        return None


async def _queued_waits(context: Context) -> dict[str, int]:
    """A job in RQ is leased, so it does not count as due even if no worker ever takes it."""
    db = Database(url) if (url := context.settings.queue_url) else context.db
    try:
        waits = await db.run(_QUEUED_FOR, [f"rq:queue:harmonies-{lane}" for lane in LANES])
    except (Unavailable, Unreadable):
        return {}  # Then no work is leased either, and it shows as due.
    finally:
        if db is not context.db:
            await db.aclose()
    return dict(zip(LANES, waits, strict=True))


async def _writable(db: Database) -> bool:
    try:
        await health.check_writable(db)
    except Unavailable:
        return False
    return True
