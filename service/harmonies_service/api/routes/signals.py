"""For operators: probes and metrics."""

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from harmonies_service import metrics
from harmonies_service.api.operation import Call, operation
from harmonies_service.api.replies import NO_STORE, Reply, json_reply
from harmonies_service.api.shapes import Health
from harmonies_service.clock import now_ms
from harmonies_service.games.refusal import Refusal
from harmonies_service.store import due, health
from harmonies_service.store.database import Database
from harmonies_service.store.errors import Unavailable


@operation("GET", "/healthz", Health, token="ignored")
async def get_health(call: Call[None, None]) -> Reply:
    """Check that the process is alive."""
    return json_reply(Health("ok"))


@operation("GET", "/readyz", Health, errors=("unavailable",), token="ignored")
async def get_readiness(call: Call[None, None]) -> Reply:
    """Check that Redis is reachable and takes writes."""
    if call.service.waits.wakeups.closing:
        raise Refusal("unavailable", "This process is shutting down.")
    await health.check_writable(call.context.db)
    return json_reply(Health("ok"))


@operation("GET", "/metrics", "text/plain", token="ignored")
async def get_metrics(call: Call[None, None]) -> Reply:
    """Read Prometheus metrics."""
    text = generate_latest(metrics.registry()) + generate_latest(
        await _store_state(call.context.db)
    )
    return Reply(text, b"text/plain; version=0.0.4; charset=utf-8", [NO_STORE])


async def _store_state(db: Database) -> CollectorRegistry:
    """Read from Redis at each scrape, so it stays true when no worker is left to report it."""
    registry = CollectorRegistry()
    up = Gauge("harmonies_redis_up", "Whether Redis answered this scrape.", registry=registry)
    age = Gauge(
        "harmonies_oldest_due_seconds",
        "How long the oldest due work has waited for a worker.",
        ["lane"],
        registry=registry,
    )
    try:
        oldest = await due.oldest_due(db, dict.fromkeys(due.LANES, 1))
    except Unavailable:
        return registry
    up.set(1)
    for lane, entries in oldest.items():
        age.labels(lane).set(max((now_ms() - at for at, _ in entries), default=0) / 1000)
    return registry
