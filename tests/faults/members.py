"""The crowd's lasting players: what each was told, and the receiver of their webhooks."""

import random
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple

from tests.support.api import ok
from tests.support.receiver import Receiver


class Post(NamedTuple):
    headers: dict
    body: str
    accepted: bool


@dataclass
class Member:
    id: str
    token: str
    secret: str | None = None  # of their webhook
    followed: list = field(default_factory=list)  # the feed, as it came by cursor
    trouble: str | None = None
    # These are read once the run is over.
    feed: list = field(default_factory=list)
    posts: list = field(default_factory=list)
    history: list = field(default_factory=list)
    stats: dict = field(default_factory=dict)
    rating: dict = field(default_factory=dict)

    @property
    def cursor(self):
        return self.followed[-1]["id"] if self.followed else "0-0"

    def look_back(self, api, receiver):
        def read(path, **query):
            return ok(api.get(f"/v1/me{path}", self.token, **query))

        self.followed += read("/events", after=self.cursor)["events"]
        self.feed, self.stats = read("/events")["events"], read("")["stats"]
        self.rating = read("")["rating"]
        self.posts = list(receiver.posts[f"/{self.id}"])
        page = read("/history", limit=20)
        self.history = page["games"]
        while page["next_cursor"]:
            page = read("/history", limit=20, cursor=page["next_cursor"])
            self.history += page["games"]


class FlakyReceiver(Receiver):
    """Of twenty posts, it refuses one and hangs up on another."""

    def __init__(self):
        super().__init__()
        self.RequestHandlerClass = _Handler


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        length = int(self.headers.get("content-length", 0))
        if not length or len(body := self.rfile.read(length)) < length:
            return  # Its sender was killed.
        status = random.choice([500, None, *[204] * 18])
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.posts[self.path].append(Post(headers, body.decode(), status == 204))
        if status:
            self.send_response_only(status)
            self.send_header("content-length", "0")
            self.end_headers()

    def log_message(self, *_):
        pass
