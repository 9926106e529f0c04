"""A receiver of webhooks, on loopback."""

import json
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.support.processes import eventually


class Post(NamedTuple):
    headers: dict
    body: bytes
    at: float  # by time.perf_counter

    @property
    def message(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """Keeps `posts` by path. `answers` may give a path a function that returns its status,
    and `headers` the headers of its answers. With `tls`, an SSLContext, it speaks HTTPS.
    """

    request_queue_size = 512

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, True, do_handshake_on_connect=False)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.posts, self.answers, self.headers = defaultdict(list), {}, {}
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def await_posts(self, path, count):
        eventually(lambda: len(self.posts[path]) >= count)
        return list(self.posts[path])

    def handle_error(self, *_):
        """The sender may hang up on a slow answer."""

    def __exit__(self, *failure):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.posts[self.path].append(Post(headers, body, time.perf_counter()))
        self.send_response(self.server.answers.get(self.path, lambda: 204)())
        for header in self.server.headers.get(self.path, {"location": "/redirected"}).items():
            self.send_header(*header)
        self.send_header("content-length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass
