"""Uvicorn's HTTP protocol, with what it lacks for a request that is still arriving.

Uvicorn times a connection out only after its first answer, buffers headers of any size, and drops
the body of a request that offers an upgrade, as `curl --http2` and Java's HttpClient do. It
also writes an answer's head and its body apart, and a write costs a twentieth of a move.
"""

import asyncio
from typing import Any

import httptools
import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from harmonies_service.http.problems import MEDIA_TYPE, problem_of
from harmonies_service.refusal import Code, Refusal

MAX_HEAD_BYTES = 64 * 1024
ARRIVAL_SECONDS = 75


class _JoinedWrites:
    """Passes on all that is written in one turn of the event loop as one write."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport, self._loop, self._parts = transport, loop, list[bytes]()
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._parts:
            self._loop.call_soon(self.flush)
        self._parts.append(data)

    def flush(self) -> None:
        if self._parts and not self.is_closing():
            self._transport.write(b"".join(self._parts))
        self._parts.clear()

    def close(self) -> None:
        self.flush()
        self._transport.close()


class BoundedProtocol(HttpToolsProtocol):
    _head_bytes: int | None = 0  # None while a body arrives
    _arrival: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._writes: Any = _JoinedWrites(transport, self.loop)
        self._arrival = self.loop.call_later(ARRIVAL_SECONDS, transport.close)

    def data_received(self, data: bytes) -> None:
        self._arrived = False
        self._unset_keepalive_if_required()
        self._parse(data)
        if self._arrived:
            return  # The usual case, a whole request at once, sets no timer.
        self._arrival = self._arrival or self.loop.call_later(ARRIVAL_SECONDS, self.transport.close)
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
                self.send_400_response(f"The URL and headers exceed {MAX_HEAD_BYTES} bytes.")

    def _parse(self, data: bytes) -> None:
        while True:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserError:
                break
            except httptools.HttpParserUpgrade as offer:
                if self.scope["method"] == "CONNECT":
                    break
                # The parser has skipped the body, so a new one reads the request without the offer.
                data = self._head_without_upgrade() + data[offer.args[0] :]
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        self.send_400_response("This is not a valid HTTP/1.1 request.")

    def _head_without_upgrade(self) -> bytes:
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        return b"\r\n".join([*lines, b"", b""])

    def _should_upgrade(self) -> bool:
        """Makes Uvicorn leave every request that offers one to `_parse`."""
        return True

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()
        if self.cycle:
            self.cycle.transport = self._writes

    def on_response_complete(self) -> None:
        self._writes.flush()
        super().on_response_complete()

    def on_message_complete(self) -> None:
        if self.parser.should_upgrade():
            return
        self._head_bytes, self._arrived = 0, True
        self._stop_timer()
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def send_400_response(self, msg: str) -> None:
        body = msgspec.json.encode(problem_of(Refusal(Code.MALFORMED_REQUEST, msg)))
        headers = f"content-type: {MEDIA_TYPE}\r\ncontent-length: {len(body)}\r\nconnection: close"
        self.transport.write(f"HTTP/1.1 400 Bad Request\r\n{headers}\r\n\r\n".encode() + body)
        self.transport.close()

    def _stop_timer(self) -> None:
        if self._arrival:
            self._arrival.cancel()
            self._arrival = None
