"""Routes for operators: probes and metrics."""

from typing import Literal

from litestar import Controller, Response, get
from msgspec import Struct
from prometheus_client import CollectorRegistry, Gauge, generate_latest

from harmonies_service import metrics
from harmonies_service.context import Context
from harmonies_service.http.call import ThisCall
from harmonies_service.http.openapi.names import example
from harmonies_service.jobs import due
from harmonies_service.refusal import Code, Refusal
from harmonies_service.settings import Settings
from harmonies_service.storage import health
from harmonies_service.storage.errors import Unavailable


class Health(Struct):
    """All is well."""

    status: Literal["ok"]


@example
def _health(_: Settings) -> Health:
    return Health("ok")


class HealthController(Controller):
    tags = ("signals",)

    @get("/healthz", probe=True)
    async def get_health(self) -> Health:
        """Check that the process is alive."""
        return Health("ok")

    @get("/readyz", probe=True, errors=[Code.UNAVAILABLE])
    async def get_readiness(self, call: ThisCall) -> Health:
        """Check that Redis is reachable and takes writes."""
        if call.process.waits.wakeups.closing:
            raise Refusal(Code.UNAVAILABLE, "This process is shutting down.")
        await health.check_writable(call.context.db)
        return Health("ok")

    @get("/metrics", probe=True, media_type="text/plain")
    async def get_metrics(self, call: ThisCall) -> Response[bytes]:
        """Read Prometheus metrics."""
        call.request.app.state.access_log.flush()
        text = generate_latest(metrics.registry()) + generate_latest(
            await _store_state(call.context)
        )
        return Response(text, media_type="text/plain; version=0.0.4")


async def _store_state(context: Context) -> CollectorRegistry:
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
        waits = await due.longest_waits(context)
    except Unavailable:
        return registry
    up.set(1)
    for lane, ms in waits.items():
        age.labels(lane).set(ms / 1000)
    return registry
