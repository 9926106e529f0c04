"""Answers as ASGI applications, which Litestar sends as they are."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec
from litestar.types import Receive, Scope, Send

Headers = Sequence[tuple[bytes, bytes]]

JSON = b"application/json"
NO_STORE = (b"cache-control", b"no-store")
_BODILESS = (204, 304)

encode = msgspec.json.Encoder().encode


class Reply:
    __slots__ = ("body", "headers", "status")

    def __init__(
        self, body: bytes, media_type: bytes = JSON, headers: Headers = (), status: int = 200
    ) -> None:
        self.body = body
        self.status = status
        self.headers = list(headers)
        if status not in _BODILESS:
            self.headers += ((b"content-type", media_type), (b"content-length", b"%d" % len(body)))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": False})


def json_reply(value: object, status: int = 200, *, location: str | None = None) -> Reply:
    headers = [NO_STORE, (b"location", location.encode())] if location else [NO_STORE]
    return Reply(encode(value), JSON, headers, status)


def has_etag(if_none_match: bytes | None, etag: bytes) -> bool:
    """Proxies that compress make a tag weak, so `W/` is allowed for."""
    if if_none_match is None:
        return False
    return any(tag.strip().removeprefix(b"W/") in (etag, b"*") for tag in if_none_match.split(b","))


class Document:
    """Content that is fixed for the life of the process."""

    def __init__(self, body: bytes, media_type: bytes, headers: Headers) -> None:
        self._body = body
        self._media_type = media_type
        self._etag = b'"%s"' % sha256(body).hexdigest()[:16].encode()
        self._headers = [(b"etag", self._etag), *headers]

    def reply(self, if_none_match: bytes | None) -> Reply:
        if has_etag(if_none_match, self._etag):
            return Reply(b"", headers=self._headers, status=304)
        return Reply(self._body, self._media_type, self._headers)
