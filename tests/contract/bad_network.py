"""A proxy that loses answers and cuts streams, in front of what looks like a later server."""

import re
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

import httpx

_FAULTS = ("lost", None, None, None, "halved", None, None, None, None, "gateway", None, None, None)
_STREAM_BYTES = (700, 4_000, 30_000)
_NOT_FORWARDED = {"connection", "content-length", "date", "host", "server", "transfer-encoding"}
_BUSY = b'{"status": 429, "title": "Rate limited", "detail": "Wait.", "code": "rate_limited"}'


def from_a_later_release(text):
    """With a new field, a new type of event and a new error code."""
    text = re.sub(rb'{(?="(id|version|status)":)', b'{"novelty":[1],', text)
    return text.replace(b"started", b"dealt").replace(b"nothing_to_undo", b"too_early")


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        proxy = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {k: v for k, v in self.headers.items() if k.lower() not in _NOT_FORWARDED}
        request = proxy.upstream.build_request(
            self.command, self.path, headers=headers, content=body
        )
        with suppress(OSError, httpx.HTTPError):
            if "/stream" in self.path:
                self.relay_stream(request)
            elif self.path.startswith("/v1/players") and not proxy.limited_at:
                proxy.limited_at = time.monotonic()
                self.answer(429, {"Retry-After": "1"}, _BUSY)
            else:
                self.relay_answer(request)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    def relay_answer(self, request):
        proxy = self.server
        if self.path.startswith("/v1/players"):
            proxy.pauses.append(time.monotonic() - proxy.limited_at)
        answer = proxy.upstream.send(request)
        with proxy.lock:
            # The first answer of each 204 is lost. Some calls answer their retry with a 204 too.
            call = (self.command, self.path, self.headers.get("Authorization"))
            first = answer.status_code == 204 and not proxy.seen[call]
            proxy.seen[call] += first
            fault = "lost" if first else next(proxy.faults[self.command])
            proxy.seen[self.command, fault] += 1
            proxy.seen["replayed"] += "Idempotency-Replayed" in answer.headers
        body = from_a_later_release(answer.content)
        if fault == "gateway":
            self.answer(502, {"Content-Type": "text/html"}, b"<h1>Bad gateway</h1>")
        elif fault != "lost":
            self.answer(answer.status_code, answer.headers, body, halved=fault == "halved")

    def relay_stream(self, request):
        proxy = self.server
        answer = proxy.upstream.send(request, stream=True)
        with proxy.lock:
            left = next(proxy.stream_bytes)
            proxy.seen["streams"] += 1
        try:
            self.begin(answer.status_code, answer.headers)
            for chunk in map(from_a_later_release, answer.iter_bytes()):
                self.wfile.write(chunk[:left])
                if (left := left - len(chunk)) <= 0:
                    break
        finally:
            answer.close()

    def answer(self, status, headers, body, *, halved=False):
        self.begin(status, headers, len(body))
        self.wfile.write(body[: len(body) // 2] if halved else body)

    def begin(self, status, headers, length=None):
        self.send_response(status)
        for name, value in headers.items():
            if name.lower() not in _NOT_FORWARDED:
                self.send_header(name, value)
        if length is not None:
            self.send_header("Content-Length", length)
        self.send_header("Connection", "close")
        self.end_headers()

    def log_message(self, *message):
        pass


@contextmanager
def bad_network(url, faults=_FAULTS):
    """Has `url`, counts of what it has `seen`, and the `pauses` after a `Retry-After: 1`."""
    with (
        httpx.Client(base_url=url, timeout=70, trust_env=False) as upstream,
        ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as proxy,
    ):
        proxy.url, proxy.upstream = f"http://127.0.0.1:{proxy.server_port}", upstream
        proxy.faults = {
            method: cycle(faults) for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
        }
        proxy.stream_bytes, proxy.lock = cycle(_STREAM_BYTES), threading.Lock()
        proxy.seen, proxy.limited_at, proxy.pauses = Counter(), None, []
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
