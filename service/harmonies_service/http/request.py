"""A request as routes see it: its principal, its Idempotency-Key and its strictly decoded body."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import cache
from hmac import compare_digest
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
from litestar import Request
from litestar.connection import ASGIConnection
from litestar.datastructures import Headers, State
from litestar.exceptions import ClientException, InternalServerException
from litestar.handlers import BaseRouteHandler, HTTPRouteHandler
from litestar.openapi.spec import SecurityRequirement
from litestar.types import ASGIApp, Receive, Send
from msgspec import Struct

from harmonies_service.accounts.model import Member
from harmonies_service.accounts.principal import Principal, digest_of, identify
from harmonies_service.context import Context
from harmonies_service.http import query
from harmonies_service.http.rate_limits import Rate, RateLimits
from harmonies_service.http.waiting import Held, Waits, until_disconnect
from harmonies_service.refusal import Code, Refusal
from harmonies_service.settings import split_list
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.wire import decoding

_Value = TypeVar("_Value")

# For a route's `security`. A route that names neither ignores the Authorization header. Use cases,
# not guards, refuse a missing token, since a private game answers 404 before anything else.
TOKEN_REQUIRED: list[SecurityRequirement] = [{"token": []}]
TOKEN_OPTIONAL: list[SecurityRequirement] = [{}, *TOKEN_REQUIRED]

_REQUESTS = Rate("requests", "requests from one address")
# How bodies begin that are JSON underneath.
_WRAPPINGS = {
    b"\x1f\x8b": "is compressed with gzip",
    b"\x28\xb5\x2f\xfd": "is compressed with zstd",
    b"\xef\xbb\xbf": "starts with a byte order mark",
    **dict.fromkeys((b"\xff\xfe", b"\xfe\xff", b"{\0", b"\0{"), "is in UTF-16"),
}


class ApiProcess(Struct, frozen=True):
    """What one API process keeps between requests."""

    context: Context
    rates: RateLimits
    waits: Waits


class ApiRequest(Request[Principal, None, State]):
    """`user` is the principal, which guards see too."""

    _sent: tuple[bytes, object] = (b"{}", None)  # the body, and what it was decoded to

    @property
    def process(self) -> ApiProcess:
        process: ApiProcess = self.scope["state"]["process"]
        return process

    @property
    def context(self) -> Context:
        context: Context = self.scope["state"]["process"].context
        return context

    @property
    def member(self) -> Member:
        """Refuses a caller without a valid player token."""
        return self.user.require_member()

    @property
    def key(self) -> IdempotencyKey | None:
        """For a route that is `idempotent`. A token that was revoked is owed no earlier answer."""
        state, user = self.scope["state"], self.user
        if "key" not in state and (sent := self.headers.get("idempotency-key")) is not None:
            operation = operation_name(self.route_handler)
            state["key"] = IdempotencyKey(user.token, sent, operation, *self._sent)
        return None if user.revoked else state.get("key")

    def charge(self, rate: Rate, who: str | None = None, count: int = 1) -> None:
        """Count the request against a rate: the caller's address's, unless `who` is named."""
        self.process.rates.charge(rate, who or self.user.address, count)

    async def poll(
        self,
        channel: str,
        seconds: float,
        read: Callable[[], Awaitable[_Value]],
        ready: Callable[[_Value], bool],
        issuer: bytes | None = None,
    ) -> _Value:
        """What `read` gives once it is `ready`, or when the time is up.

        It ends early if the caller's player token is revoked, or the `issuer` of their seat token.
        """
        if not seconds:
            return await read()
        user = self.user
        held = Held(user.address, channel, user.member.digest if user.member else issuer)
        return await self.process.waits.poll(held, self.receive, seconds, read, ready)

    async def while_connected(self, work: Awaitable[_Value]) -> _Value:
        """Cancels the work if the caller hangs up. It must bear that as it would a crash."""
        task, gone = (
            asyncio.ensure_future(work),
            asyncio.create_task(until_disconnect(self.receive)),
        )
        try:
            await asyncio.wait([task, gone], return_when=asyncio.FIRST_COMPLETED)
            if not task.done():
                raise ClientException("The connection closed before the answer.")
            return task.result()
        finally:
            task.cancel()
            gone.cancel()

    async def body(self) -> bytes:
        """No body at all stands for `{}`."""
        try:
            body = await super().body()
        except InternalServerException:
            raise ClientException("The connection closed before the body was whole.") from None
        if not body and self.content_length:
            raise ClientException("The body that `Content-Length` announces did not arrive.")
        media_type = self.headers.get("content-type", "").partition(";")[0]
        if body and media_type.strip().lower() != "application/json":
            raise Refusal(
                Code.UNSUPPORTED_MEDIA_TYPE, "Send JSON, with `Content-Type: application/json`."
            )
        return body or b"{}"

    async def json(self) -> Any:
        """The body as the type of the route's `data`."""
        field, body = self.route_handler.parsed_data_field, await self.body()
        assert field
        most = self.context.settings.max_nesting
        if body.count(b"[") + body.count(b"{") > most and decoding.depth(body) > most:
            self._refuse_wrapping(body)
            raise Refusal(Code.MALFORMED_REQUEST, f"The JSON is nested more than {most} deep.")
        try:
            try:
                data = _decoder(field.annotation).decode(body)
            except msgspec.ValidationError:
                data = decoding.decode_loosely(body, field.annotation)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            self._refuse_wrapping(body)
            detail = f"The body is not valid JSON in UTF-8: {error}"
            raise Refusal(Code.MALFORMED_REQUEST, detail) from None
        self._sent = (body, data)
        return data

    def _refuse_wrapping(self, body: bytes) -> None:
        """Only for a body that is no JSON: some clients name an encoding that they do not use."""
        advice = "Send plain JSON in UTF-8."
        coding = self.headers.get("content-encoding", "")
        if found := re.search("gzip|deflate|br|zstd|compress", coding.lower()):
            raise Refusal(
                Code.UNSUPPORTED_MEDIA_TYPE,
                f"The body is compressed (`Content-Encoding: {found[0]}`). {advice}",
            )
        for start, fault in _WRAPPINGS.items():
            if body.startswith(start):
                raise Refusal(Code.MALFORMED_REQUEST, f"The body {fault}. {advice}")


def admit(app: ASGIApp, process: ApiProcess) -> ASGIApp:
    """The middleware of every route: counts the request, and resolves its principal, once."""

    async def handle(scope: Any, receive: Receive, send: Send) -> None:
        handler, state, token = scope["route_handler"], scope["state"], None
        state["process"], opt = process, handler.opt
        if "probe" not in opt:
            process.rates.charge(_REQUESTS, state["address"])
        if handler.resolve_security() and scope["method"] != "OPTIONS":
            token = _bearer_token(Headers.from_scope(scope).get("authorization"))
            if token is None and "token_in_query" in opt:
                token = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get("access_token")
        presume = "checks_token" in opt
        scope["user"] = await identify(process.context, token, state["address"], presume=presume)
        await app(scope, receive, send)

    return handle


async def check_query(request: Request[Any, Any, Any]) -> None:
    """Runs before Litestar reads the query, which then holds only values that it takes."""
    if sent := request.scope["query_string"]:
        request.scope["query_string"] = query.checked(sent, request.route_handler)


async def api_key_guard(
    connection: ASGIConnection[Any, Any, Any, Any], _: BaseRouteHandler
) -> None:
    require_api_key(connection)


def require_api_key(connection: ASGIConnection[Any, Any, Any, Any]) -> None:
    """Where the operator has set an API key, the request must carry it."""
    accepted = split_list(connection.app.state.settings.api_key)
    # Headers are read as Latin-1, which is what a browser sends. Most other clients send UTF-8.
    text = connection.headers.get("x-api-key", "")
    sent = [digest_of(text), digest_of(text.encode("latin-1").decode(errors="replace"))]
    if accepted and not any(compare_digest(s, digest_of(key)) for key in accepted for s in sent):
        raise Refusal(Code.UNAUTHENTICATED, "This server needs its API key here, as `X-API-Key`.")


@cache
def operation_name(handler: HTTPRouteHandler) -> str:
    """Litestar works it out anew each time, which is 3% of reading a game."""
    return handler.handler_name


_decoder = cache(msgspec.json.Decoder)


def _bearer_token(header: str | None) -> str | None:
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Refusal(Code.UNAUTHENTICATED, "Send the token as `Authorization: Bearer <token>`.")
    return token.strip()
