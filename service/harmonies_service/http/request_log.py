"""Each request's id and address, and its line in the log and in the metrics.

Lines and metrics are written for many requests at once: one by one, they would cost as much as
reading a game.
"""

import asyncio
import random
import re
import sys
import time
from collections import Counter
from collections.abc import Awaitable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from litestar.types import ASGIApp, Message, Receive, Send
from msgspec import Struct
from msgspec.json import encode
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from harmonies_service import logs
from harmonies_service.http.middleware import complete_allow
from harmonies_service.http.request import operation_name
from harmonies_service.metrics import REQUEST_SECONDS, REQUESTS
from harmonies_service.settings import Settings
from harmonies_service.storage import fair_queue

_FLUSH_SECONDS = 0.05
_REQUEST_ID = re.compile(rb"[A-Za-z0-9._-]{8,64}")
_ALWAYS = (
    (b"x-content-type-options", b"nosniff"),
    # Here, since Litestar's CORS overwrites a route's Vary, and sets none without an Origin.
    (b"vary", b"Authorization, Origin"),
)


class _Entry(Struct, gc=False):
    at: float
    request_id: str
    method: str
    route: str  # never the URL, which can hold a token or a private game's id
    status: int
    seconds: float
    address: str
    held: bool
    probe: bool


class RequestLog:
    def __init__(self, *, logging: bool) -> None:
        self._logging = logging
        self._entries: list[_Entry] = []

    def add(self, scope: Any, request_id: str, status: int, seconds: float) -> None:
        if not self._entries:
            asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self.flush)
        state, handler = scope["state"], scope.get("route_handler")
        if handler is None or scope["method"] == "OPTIONS":
            route = "other"
        else:
            route = "page" if "page" in handler.opt else operation_name(handler)
        self._entries.append(
            _Entry(
                time.time(),
                request_id,
                state["method"],
                route,
                status,
                seconds,
                state["address"],
                b"wait=" in scope["query_string"],
                handler is not None and "probe" in handler.opt,
            )
        )

    def flush(self) -> None:
        entries, self._entries = self._entries, []
        for labels, count in Counter([(entry.route, entry.status) for entry in entries]).items():
            REQUESTS.labels(*labels).inc(count)
        timers = {route: REQUEST_SECONDS.labels(route) for route in {e.route for e in entries}}
        for entry in entries:
            if not entry.held:
                timers[entry.route].observe(entry.seconds)
        if self._logging:
            with suppress(OSError):  # A full disk must not stop the server.
                sys.stderr.buffer.write(b"".join([_line(e) for e in entries if not e.probe]))
                sys.stderr.buffer.flush()


def logged(app: ASGIApp, settings: Settings, log: RequestLog) -> ASGIApp:
    """Goes around the router, since Litestar's middleware sees only requests that have a route."""
    options = complete_allow(app)

    def handle(scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        started, state, method = time.monotonic(), scope["state"], scope["method"]
        request_id = dict(scope["headers"]).get(b"x-request-id", b"")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = b"%016x" % random.getrandbits(64)
        logs.request_id.set(request_id.decode())
        state["address"] = _subscriber(scope["client"][0] if scope.get("client") else "")
        fair_queue.client.set(state["address"])
        state["method"], state["started"] = method, started
        if method == "HEAD":  # The server keeps the first scope, and leaves out the body.
            scope = scope | {"method": "GET"}

        def send_with_headers(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                status = state.get("status", message["status"])
                added = [(b"x-request-id", request_id), *_ALWAYS]
                if "key" in state and state["key"].replayed and status < 300:
                    added.append((b"idempotency-replayed", b"true"))
                message["headers"] = [*message["headers"], *added]
                log.add(scope, request_id.decode(), status, time.monotonic() - started)
            return send(message)

        return (options if method == "OPTIONS" else app)(scope, receive, send_with_headers)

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


def _line(entry: _Entry) -> bytes:
    fields = {
        "time": datetime.fromtimestamp(entry.at, UTC),
        "level": "info",
        "message": "request",
        "request_id": entry.request_id,
        "method": entry.method,
        "route": entry.route,
        "status": entry.status,
        "ms": round(entry.seconds * 1000, 2),
        "address": entry.address,
    }
    return encode(fields) + b"\n"
