"""What wraps every request: its id, the caller's address, CORS, the rate limit, metrics and log."""

import random
import re
import time
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from litestar.types import ASGIApp, Message, Receive, Scope, Send

from harmonies_service import logs
from harmonies_service.api.decoding import RequestHeaders
from harmonies_service.api.journal import PROBES, Journal
from harmonies_service.api.operation import Service
from harmonies_service.api.problems import problem_reply
from harmonies_service.api.replies import Headers, Reply
from harmonies_service.games.refusal import Refusal
from harmonies_service.settings import split_list

_REQUEST_ID = re.compile(rb"[A-Za-z0-9._-]{8,64}")
_EXPOSED = (
    b"access-control-expose-headers",
    b"ETag, Location, Retry-After, Idempotency-Replayed, X-Request-Id",
)
_PREFLIGHT = (
    (b"access-control-allow-methods", b"GET, POST, DELETE"),
    (
        b"access-control-allow-headers",
        b"Authorization, Cache-Control, Content-Type, Idempotency-Key, If-None-Match,"
        b" Last-Event-ID, X-API-Key, X-Request-Id",
    ),
    (b"access-control-max-age", b"7200"),
)


class Edge:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        settings = service.context.settings
        self.service = service
        self._app = app
        self._proxies = settings.proxy_networks()
        self._origins = {
            origin.rstrip("/").encode() for origin in split_list(settings.cors_origins)
        }
        self._journal = Journal(logging=settings.access_log == "on")

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            self._journal.flush()
            return
        started = time.perf_counter()
        headers = dict(scope["headers"])
        request_id = headers.get(b"x-request-id", b"")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = b"%016x" % random.getrandbits(64)
        if scope["path"] == "/metrics":
            self._journal.flush()
        logs.request_id.set(request_id.decode())
        address = self._address(scope)
        scope["state"] = {"headers": headers, "address": address, "route": "other"}

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    *message["headers"],
                    (b"x-request-id", request_id),
                    (b"x-content-type-options", b"nosniff"),
                    *self._cors(headers),
                ]
                seconds = time.perf_counter() - started
                self._journal.add(scope, request_id.decode(), message["status"], seconds)
            await send(message)

        await self._pick(scope, headers, address)(scope, receive, send_with_headers)

    def _pick(self, scope: Any, headers: RequestHeaders, address: str) -> ASGIApp:
        if scope["method"] == "OPTIONS" and b"access-control-request-method" in headers:
            return Reply(b"", headers=_PREFLIGHT, status=204)
        if scope["path"] not in PROBES:
            try:
                self.service.rates.charge("requests", address)
            except Refusal as refusal:
                return problem_reply(refusal)
        return self._app

    def _cors(self, headers: RequestHeaders) -> Headers:
        # Tokens travel in a header, never in a cookie, so `*` lends a page no authority.
        if b"*" in self._origins:
            return (b"access-control-allow-origin", b"*"), _EXPOSED
        if (origin := headers.get(b"origin", b"")) in self._origins:
            return (b"access-control-allow-origin", origin), _EXPOSED, (b"vary", b"Origin")
        return ((b"vary", b"Origin"),)

    def _address(self, scope: Scope) -> str:
        """The nearest hop that is not one of our proxies: a client can forge all before it."""
        client = scope.get("client")
        address = client[0] if client else "unknown"
        if self._proxies:
            lines = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
            hops = split_list(b",".join(lines).decode("latin-1"))
            while hops and self._is_proxy(address):
                address = hops.pop()
        return _subscriber(address)

    def _is_proxy(self, address: str) -> bool:
        try:
            parsed = ip_address(address)
        except ValueError:
            return False
        parsed = getattr(parsed, "ipv4_mapped", None) or parsed
        return any(parsed in network for network in self._proxies)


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
