"""Server-sent events as bytes, so that one encoding serves many streams."""

from typing import Any

import msgspec
from litestar.response import ServerSentEventMessage

MEDIA_TYPE = "text/event-stream"
HEADERS = {
    "content-type": MEDIA_TYPE,
    "cache-control": "no-store, no-transform",
    "x-accel-buffering": "no",
}


def message(data: object = None, **fields: Any) -> bytes:
    text = None if data is None else msgspec.json.encode(data)
    return ServerSentEventMessage(text, sep="\n", **fields).encode()
