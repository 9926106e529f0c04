"""Many callers on connections of their own, for whom threads would be too heavy."""

import json
import socket
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse
from urllib.parse import urlsplit

from tests.support.api import new_key


@contextmanager
def matching(url, tokens, **wish):
    """Each has asked for a match. Yields their sockets, and hangs up on leaving."""
    place, body = urlsplit(url), json.dumps(wish)
    with ExitStack() as stack:
        lines = [
            stack.enter_context(socket.create_connection((place.hostname, place.port), 120))
            for _ in tokens
        ]
        for line, token in zip(lines, tokens, strict=True):
            bearer = f"Authorization: Bearer {token}\r\n" if token else ""
            line.sendall(
                f"POST /v1/match HTTP/1.1\r\nHost: test\r\n{bearer}"
                f"Idempotency-Key: {new_key()}\r\nContent-Type: application/json\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
        yield lines


def answer(line):
    """The status and the body."""
    with HTTPResponse(line) as response:
        response.begin()
        return response.status, json.load(response)


def commands(redis):
    """How many Redis has run, those within scripts too."""
    return redis.client.info("stats")["total_commands_processed"]
