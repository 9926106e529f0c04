"""A client for the run's own requests, which can meet the tail of an earlier fault."""

from contextlib import suppress

import httpx

from tests.support.api import Api, new_key
from tests.support.processes import eventually


class Insistent(Api):
    """Sends a request again, with the same key, until the answer is not a 503."""

    def get(self, *arguments, **more):
        return _insist(super().get, *arguments, **more)

    def post(self, path, body=None, token=None, key=None):
        return _insist(super().post, path, body, token, key or new_key())

    def delete(self, path, token=None):
        return _insist(super().delete, path, token)


def answer_to(send, *arguments, **more):
    """None if the connection failed."""
    with suppress(httpx.TransportError):
        return send(*arguments, **more)


def _insist(send, *arguments, **more):
    def served():
        answer = answer_to(send, *arguments, **more)
        return answer and answer.status_code != 503 and answer

    return eventually(served, 120)
