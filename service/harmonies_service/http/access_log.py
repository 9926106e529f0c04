"""Answered requests, as metrics and as log lines.

Both are written for many requests at once: one by one, they would cost as much as reading a game.
"""

import asyncio
import sys
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct
from msgspec.json import encode

from harmonies_service.http.request import operation_name
from harmonies_service.metrics import REQUEST_SECONDS, REQUESTS

_FLUSH_SECONDS = 0.05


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


class AccessLog:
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
