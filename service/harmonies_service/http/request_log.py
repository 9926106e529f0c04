"""What wraps every request, with a route or without: its id, its address and its log line."""

import random
import re
import time
from collections.abc import Awaitable
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from litestar.types import ASGIApp, Message, Receive, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from harmonies_service import logs
from harmonies_service.http.access_log import AccessLog
from harmonies_service.settings import Settings
from harmonies_service.storage import fair_queue

_REQUEST_ID = re.compile(rb"[A-Za-z0-9._-]{8,64}")
_ALWAYS = (
    (b"x-content-type-options", b"nosniff"),
    # Here, since Litestar's CORS overwrites a route's Vary, and sets none without an Origin.
    (b"vary", b"Authorization, Origin"),
)


def edge(app: ASGIApp, settings: Settings, access_log: AccessLog) -> ASGIApp:
    """Goes around the router, since Litestar's middleware sees only requests that have a route."""

    def handle(scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        started, state, method = time.perf_counter(), scope["state"], scope["method"]
        request_id = dict(scope["headers"]).get(b"x-request-id", b"")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = b"%016x" % random.getrandbits(64)
        logs.request_id.set(request_id.decode())
        state["address"] = _subscriber(scope["client"][0] if scope.get("client") else "")
        fair_queue.client.set(state["address"])
        state["method"] = method
        if method == "HEAD":  # The server keeps the first scope, and leaves out the body.
            scope = scope | {"method": "GET"}

        def send_with_headers(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                status = state.get("status", message["status"])
                added = [(b"x-request-id", request_id), *_ALWAYS]
                if "key" in state and state["key"].replayed and status < 300:
                    added.append((b"idempotency-replayed", b"true"))
                message["headers"] = [*message["headers"], *added]
                access_log.add(scope, request_id.decode(), status, time.perf_counter() - started)
            return send(message)

        return app(scope, receive, send_with_headers)

    if not (proxies := settings.proxy_networks()):
        return handle
    # A socket that takes both families shows an IPv4 peer as ::ffff:a.b.c.d.
    mapped = [f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in proxies if n.version == 4]
    behind_proxies: Any = ProxyHeadersMiddleware(handle, [*map(str, proxies), *mapped])  # type: ignore[arg-type]
    return behind_proxies  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def _subscriber(address: str) -> str:
    """What limits count by. One IPv6 subscriber has a whole /64, and junk must not name keys."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if not isinstance(parsed, IPv6Address):
        return str(parsed)
    return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
