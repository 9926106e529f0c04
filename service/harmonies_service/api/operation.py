"""A route, declared once: the same declaration decodes its requests and documents it."""

import re
from collections.abc import Awaitable, Callable, Mapping
from hmac import compare_digest
from typing import Any, Generic, Literal, TypeVar, get_args, get_type_hints

from litestar.types import ASGIApp, Method, Receive, Scope
from msgspec import Struct

from harmonies_service.api import decoding
from harmonies_service.api.rate_limits import Rate, RateLimits
from harmonies_service.api.replies import Reply
from harmonies_service.api.streams import Streams
from harmonies_service.api.waiting import Waits
from harmonies_service.games.access import Caller, digest_of
from harmonies_service.games.context import Context
from harmonies_service.games.receipts import Receipt
from harmonies_service.games.refusal import Code, Refusal, no_such_game
from harmonies_service.settings import split_list
from harmonies_service.store.keys import GAME_ID_PATTERN

_Body = TypeVar("_Body")
_Query = TypeVar("_Query")
_GAME_ID = re.compile(GAME_ID_PATTERN)


class Service:
    """What one API process keeps between requests. None of it is a game."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.rates = RateLimits(context)
        self.waits = Waits(context)
        self.streams = Streams(context, self.waits)
        self.api_keys = [digest_of(key) for key in split_list(context.settings.api_key)]


class Call(Struct, Generic[_Body, _Query]):
    """A decoded request. A route's annotation names its body and query types, or None."""

    service: Service
    context: Context
    address: str
    receive: Receive
    headers: decoding.RequestHeaders
    path: Mapping[str, str]
    caller: Caller
    body: _Body
    query: _Query
    receipt: Receipt | None

    @property
    def game_id(self) -> str:
        game_id = self.path["id"]
        if not _GAME_ID.fullmatch(game_id):
            raise no_such_game()
        return game_id

    def charge(self, rate: Rate) -> None:
        self.service.rates.charge(rate, self.address)


Handler = Callable[[Call[Any, Any]], Awaitable[ASGIApp]]


class Operation(Struct, frozen=True, kw_only=True):
    id: str
    method: Method
    path: str
    handler: Handler
    body: type | None
    query: type | None
    answer: type | str | None  # a JSON shape, another media type, or no content
    status: int = 200
    errors: tuple[Code, ...] = ()  # beside those that follow from the other fields
    token: Literal["ignored", "optional", "required"] = "optional"
    idempotent: bool = False  # takes an Idempotency-Key
    needs_api_key: bool = False  # where the operator has set one
    etag: bool = False

    async def serve(self, service: Service, scope: Scope, receive: Receive) -> ASGIApp:
        headers, settings = scope["state"]["headers"], service.context.settings
        if self.needs_api_key and service.api_keys:
            _check_api_key(headers, service.api_keys)
        caller = Caller(None if self.token == "ignored" else decoding.bearer_token(headers))
        query = decoding.decode_query(scope["query_string"], self.query) if self.query else None
        body: object = None
        receipt = None
        if self.body:
            raw = await decoding.read_body(receive, headers, settings.max_body_bytes)
            body = decoding.decode_body(raw, headers, self.body, settings)
        if self.idempotent and (key := decoding.idempotency_key(headers)):
            receipt = Receipt(caller, key, (self.id, body))
        address, path = scope["state"]["address"], scope["path_params"]
        reply = await self.handler(
            Call(
                service,
                service.context,
                address,
                receive,
                headers,
                path,
                caller,
                body,
                query,
                receipt,
            )
        )
        if receipt and receipt.replayed and isinstance(reply, Reply):
            reply.headers.append((b"idempotency-replayed", b"true"))
        return reply


def operation(
    method: Method, path: str, answer: type | str | None, **facts: Any
) -> Callable[[Handler], Operation]:
    """The function's name is the operation's id, and its docstring the description."""

    def declare(handler: Handler) -> Operation:
        shapes = get_args(get_type_hints(handler)["call"])
        body, query = (None if shape is type(None) else shape for shape in shapes)
        return Operation(
            id=handler.__name__,
            method=method,
            path=path,
            handler=handler,
            body=body,
            query=query,
            answer=answer,
            **facts,
        )

    return declare


def _check_api_key(headers: decoding.RequestHeaders, accepted: list[bytes]) -> None:
    sent = digest_of(headers.get(b"x-api-key", b"").decode("latin-1"))
    if not any(compare_digest(sent, key) for key in accepted):
        raise Refusal("unauthenticated", "This server needs its API key here, as `X-API-Key`.")
