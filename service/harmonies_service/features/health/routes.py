"""Routes for operators: probes and metrics."""

from typing import Annotated, Literal

from litestar import Controller, Response, get
from litestar.params import QueryParameter
from msgspec import Struct
from prometheus_client import generate_latest

from harmonies_service import metrics
from harmonies_service.features.health import redis_metrics
from harmonies_service.http.request import ApiRequest
from harmonies_service.refusal import Code, Refusal
from harmonies_service.settings import Settings
from harmonies_service.storage import health

Writes = Annotated[
    bool,
    QueryParameter(description="With `false`, a Redis that is full or read-only passes too."),
]


class Health(Struct):
    """All is well."""

    status: Literal["ok"]


def _health(_: Settings) -> Health:
    return Health("ok")


EXAMPLES = [_health]


class HealthController(Controller):
    tags = ("signals",)

    @get("/healthz", probe=True)
    async def get_health(self) -> Health:
        """Check that the process is alive."""
        return Health("ok")

    @get("/readyz", probe=True, errors=[Code.UNAVAILABLE])
    async def get_readiness(self, request: ApiRequest, writes: Writes = True) -> Health:
        """Check that Redis is reachable and takes writes."""
        if request.process.waits.wakeups.closing:
            raise Refusal(Code.UNAVAILABLE, "This process is shutting down.")
        await (health.check_writable if writes else health.check_readable)(request.context.db)
        return Health("ok")

    @get("/metrics", probe=True, media_type="text/plain")
    async def get_metrics(self, request: ApiRequest) -> Response[bytes]:
        """Read Prometheus metrics."""
        request.app.state.request_log.flush()
        of_redis = await redis_metrics.read(request.context)
        text = generate_latest(metrics.registry()) + generate_latest(of_redis)
        return Response(text, media_type="text/plain; version=0.0.4")
