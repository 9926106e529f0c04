"""The one dependency that routes take, and what they declare about their callers."""

from collections.abc import Awaitable, Callable
from hmac import compare_digest
from typing import Annotated, Any, TypeVar

from litestar.connection import ASGIConnection
from litestar.di import NamedDependency
from litestar.handlers import BaseRouteHandler
from litestar.openapi.spec import SecurityRequirement
from litestar.params import QueryParameter, SkipValidation
from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.http.caller import Caller, digest_of
from harmonies_service.http.rate_limits import Rate, RateLimits
from harmonies_service.http.request import StrictRequest, operation_name
from harmonies_service.http.waiting import MAX_WAIT_SECONDS, Waits
from harmonies_service.refusal import Code, Refusal
from harmonies_service.settings import split_list
from harmonies_service.storage.receipts import IdempotencyKey

_Value = TypeVar("_Value")

# For a route's `security`. A route that names neither ignores the Authorization header. Use cases,
# not guards, refuse a missing token, since a private game answers 404 before anything else.
TOKEN_REQUIRED: list[SecurityRequirement] = [{"token": []}]
TOKEN_OPTIONAL: list[SecurityRequirement] = [{}, *TOKEN_REQUIRED]

Wait = Annotated[
    float,
    QueryParameter(ge=0, le=MAX_WAIT_SECONDS, description="The most seconds to hold the answer."),
]


class ApiProcess(Struct, frozen=True):
    """What one API process keeps between requests. None of it is a game."""

    context: Context
    rates: RateLimits
    waits: Waits


class Call(Struct, frozen=True):
    """One request, as a route hands it to use cases."""

    context: Context
    caller: Caller
    process: ApiProcess
    request: StrictRequest

    def charge(self, rate: Rate, who: str | None = None, count: int = 1) -> None:
        """Count the request against a rate: the caller's address's, unless `who` is named."""
        self.process.rates.charge(rate, who or self.caller.address, count)

    async def poll(
        self,
        channel: str,
        seconds: float,
        read: Callable[[], Awaitable[_Value]],
        ready: Callable[[_Value], bool],
    ) -> _Value:
        """What `read` gives once it is `ready`, or when the time is up."""
        if not seconds:
            return await read()
        waits, receive = self.process.waits, self.request.receive
        return await waits.poll(self.caller, receive, channel, seconds, read, ready)


ThisCall = NamedDependency[SkipValidation[Call]]


async def provide_call(request: StrictRequest) -> Call:
    """All in one dependency: Litestar starts a task group for two, which doubles their cost.

    The three busiest routes call it themselves, since even one costs a tenth of reading a game.
    """
    handler, state, headers = request.route_handler, request.scope["state"], request.headers
    token = _bearer_token(headers.get("authorization")) if handler.resolve_security() else None
    if handler.opt.get("idempotent") and (sent := headers.get("idempotency-key")) is not None:
        data = state.get("data")
        body = b"{}" if data is None else await request.body()
        state["key"] = IdempotencyKey(token, sent, operation_name(handler), body, data)
    process = request.app.state.process
    return Call(
        process.context, Caller(token, state["address"], state.get("key")), process, request
    )


async def api_key_guard(
    connection: ASGIConnection[Any, Any, Any, Any], _: BaseRouteHandler
) -> None:
    """Where the operator has set an API key, the request must carry it."""
    accepted = split_list(connection.app.state.settings.api_key)
    # Headers are read as Latin-1, which is what a browser sends. Most other clients send UTF-8.
    text = connection.headers.get("x-api-key", "")
    sent = [digest_of(text), digest_of(text.encode("latin-1").decode(errors="replace"))]
    if accepted and not any(compare_digest(s, digest_of(key)) for key in accepted for s in sent):
        raise Refusal(Code.UNAUTHENTICATED, "This server needs its API key here, as `X-API-Key`.")


def _bearer_token(header: str | None) -> str | None:
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Refusal(Code.UNAUTHENTICATED, "Send the token as `Authorization: Bearer <token>`.")
    return token.strip()
