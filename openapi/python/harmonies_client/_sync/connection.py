# Made from _async/connection.py by `make clients`.
"""The way to a server, on which every request is retried safely or raises."""

from dataclasses import dataclass
from itertools import count
from time import sleep
from typing import Any
from uuid import uuid4

import httpx

from ..errors import HarmoniesError, pause_after, refusal, unreachable
from ..generated import Client

# Below the idle limit of common proxies.
WAIT_SECONDS = 25


@dataclass
class Connection(httpx.BaseTransport):
    """Sits under the generated calls as their transport, and sends through `http`."""

    base_url: str
    http: httpx.Client
    api_key: str | None
    retries: int
    timeout: float

    def headers(self, token: str | None) -> dict[str, Any]:
        headers = {"Authorization": token and f"Bearer {token}", "X-API-Key": self.api_key}
        # A secret from a file often ends in a newline. As text, httpx sends only ASCII.
        return {name: value.strip().encode() for name, value in headers.items() if value}

    def client(self, token: str | None) -> Client:
        headers = httpx.Headers(self.http.headers)
        headers.update(self.headers(token))
        encoded: dict[str, Any] = {name.decode().lower(): value for name, value in headers.raw}
        return Client(self.base_url, headers=encoded, httpx_args={"transport": self})

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if request.method == "POST":
            request.headers.setdefault("Idempotency-Key", str(uuid4()))
        wait = float(request.url.params.get("wait", 0))
        timeout = httpx.Timeout(self.timeout, read=self.timeout + wait)
        request.extensions = {**request.extensions, "timeout": timeout.as_dict()}
        for failures in count():
            try:
                return self._attempt(request)
            except HarmoniesError as error:
                if failures and request.method == "DELETE" and error.code == "not_found":
                    break  # An earlier try erased it, and that answer was lost.
                if failures >= self.retries:
                    raise
                sleep(pause_after(error, failures))
        return httpx.Response(httpx.codes.NO_CONTENT)

    def _attempt(self, request: httpx.Request) -> httpx.Response:
        """Reads the whole answer, so that one that breaks off half way is retried too."""
        try:
            answer = self.http.send(request)
        except httpx.RequestError as error:
            raise unreachable(error) from error
        # HTML comes from a captive portal, or from another site at this address.
        foreign = "html" in answer.headers.get("Content-Type", "")
        if foreign or not (answer.is_success or answer.status_code == httpx.codes.NOT_MODIFIED):
            raise refusal(answer)
        return answer
