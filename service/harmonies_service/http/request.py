"""Strict decoding of a route's `data` and query parameters, hooked into Litestar."""

import re
from datetime import datetime
from functools import cache, lru_cache
from types import NoneType
from typing import Annotated, Any, get_args
from urllib.parse import parse_qsl, urlencode

import msgspec
from litestar import Request
from litestar.enums import ParamType
from litestar.exceptions import ClientException, InternalServerException
from litestar.handlers import HTTPRouteHandler
from litestar.params import ParameterKwarg
from litestar.typing import FieldDefinition

from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.wire import decoding
from harmonies_service.wire.spelling import closest_word

_SPELLINGS: dict[type, re.Pattern[str]] = {
    int: re.compile(r"-?[0-9]{1,19}"),
    float: re.compile(r"-?[0-9]{1,19}(\.[0-9]+)?([eE][-+]?[0-9]{1,3})?"),
}
# Two letters swapped in a word of four are this alike. `filter` and `after` are less so.
_NEAR_MISS = 0.75
# How bodies begin that are JSON underneath.
_WRAPPINGS = {
    b"\x1f\x8b": "is compressed with gzip",
    b"\x28\xb5\x2f\xfd": "is compressed with zstd",
    b"\xef\xbb\xbf": "starts with a byte order mark",
    **dict.fromkeys((b"\xff\xfe", b"\xfe\xff", b"{\0", b"\0{"), "is in UTF-16"),
}


class StrictRequest(Request[Any, Any, Any]):
    async def body(self) -> bytes:
        """No body at all stands for `{}`."""
        try:
            body = await super().body()
        except InternalServerException:
            raise ClientException("The connection closed before the body was whole.") from None
        if not body and self.content_length:
            raise ClientException("The body that `Content-Length` announces did not arrive.")
        if body and self.content_type[0].strip().lower() != "application/json":
            raise Refusal(
                Code.UNSUPPORTED_MEDIA_TYPE, "Send JSON, with `Content-Type: application/json`."
            )
        return body or b"{}"

    async def json(self) -> Any:
        """The body as the type of the route's `data`."""
        field, settings = self.route_handler.parsed_data_field, self.app.state.settings
        assert field
        body = await self.body()
        try:
            data = decoding.decode_json(body, field.annotation, settings.max_nesting)
        except Refusal as refusal:
            if refusal.code is Code.MALFORMED_REQUEST:
                self._refuse_wrapping(body)
            raise
        self.scope["state"]["data"] = data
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


async def check_query(request: Request[Any, Any, Any]) -> None:
    """Runs before Litestar reads the query, which then holds only values that it takes."""
    if query := request.scope["query_string"]:
        request.scope["query_string"] = _checked(query, request.route_handler)


@cache
def operation_name(handler: HTTPRouteHandler) -> str:
    """Litestar works it out anew each time, which is 3% of reading a game."""
    return handler.handler_name


def parameters(handler: HTTPRouteHandler) -> dict[tuple[ParamType, str], FieldDefinition]:
    """A route's path, query and header parameters, by their place and name in a request."""
    return {
        (field.kwarg_definition.param_type, field.kwarg_definition.name or name): field
        for name, field in handler.parsed_fn_signature.parameters.items()
        if isinstance(field.kwarg_definition, ParameterKwarg) and not field.is_di_field
    }


def type_of_value(field: FieldDefinition) -> Any:
    """The parameter's type with its constraints, for msgspec. A value that is sent is not None."""
    kind = field.annotation
    if field.is_optional:
        (kind,) = (member for member in get_args(kind) if member is not NoneType)
    limits = {name: getattr(field.kwarg_definition, name) for name in ("ge", "le", "pattern")}
    return Annotated[kind, msgspec.Meta(**limits, tz=True if kind is datetime else None)]


@lru_cache(1024)
def _checked(query: bytes, handler: HTTPRouteHandler) -> bytes:
    """Unknown parameters, such as cache busters, are ignored unless they misspell a known one."""
    kinds, shape = _query_of(handler)
    values = {}
    for name, text in parse_qsl(query.decode("latin-1"), keep_blank_values=True):
        if name in values:
            raise invalid(f"/{name}", f"The parameter `{name}` is given twice.", "given_twice")
        if name in kinds:
            values[name] = _typed(text, get_args(kinds[name])[0])
        elif meant := closest_word(name, kinds, _NEAR_MISS):
            raise invalid(
                f"/{name}", f'Unknown parameter. Did you mean "{meant}"?', "unknown_field"
            )
    decoding.convert(values, shape)
    return urlencode(values).encode()


@cache
def _query_of(handler: HTTPRouteHandler) -> tuple[dict[str, Any], type]:
    kinds = {
        name: type_of_value(field)
        for (place, name), field in parameters(handler).items()
        if place == ParamType.QUERY
    }
    return kinds, msgspec.defstruct("Query", [(name, kind, None) for name, kind in kinds.items()])


def _typed(text: str, kind: Any) -> object:
    """The value that the text spells, or else the text, which then fails validation."""
    if kind is bool:
        return {"true": True, "false": False}.get(text.lower(), text)
    return kind(text) if kind in _SPELLINGS and _SPELLINGS[kind].fullmatch(text) else text
