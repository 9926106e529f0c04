"""Uvicorn's HTTP protocol, with the two limits that it lacks on a request that is still arriving.

Uvicorn times a connection out only after its first answer, and buffers headers of any size.
"""

import asyncio

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from harmonies_service.http.problems import MEDIA_TYPE, problem_of
from harmonies_service.refusal import Code, Refusal

MAX_HEAD_BYTES = 64 * 1024
ARRIVAL_SECONDS = 75


class BoundedProtocol(HttpToolsProtocol):
    _head_bytes: int | None = 0  # None while a body arrives
    _arrival: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._arrival = self.loop.call_later(ARRIVAL_SECONDS, transport.close)

    def data_received(self, data: bytes) -> None:
        self._arrived = False
        super().data_received(data)
        if self._arrived:
            return  # The usual case, a whole request at once, sets no timer.
        self._arrival = self._arrival or self.loop.call_later(ARRIVAL_SECONDS, self.transport.close)
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
                self.send_400_response(f"The URL and headers exceed {MAX_HEAD_BYTES} bytes.")

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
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
