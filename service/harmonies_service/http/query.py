"""Strict reading of a route's query parameters."""

import re
from datetime import datetime
from functools import cache, lru_cache
from types import NoneType
from typing import Annotated, Any, get_args
from urllib.parse import parse_qsl, urlencode

import msgspec
from litestar.enums import ParamType
from litestar.handlers import HTTPRouteHandler
from litestar.params import ParameterKwarg
from litestar.typing import FieldDefinition

from harmonies_service.refusal import invalid
from harmonies_service.wire import decoding
from harmonies_service.wire.spelling import closest_word

_SPELLINGS: dict[type, re.Pattern[str]] = {
    int: re.compile(r"-?[0-9]{1,19}"),
    float: re.compile(r"-?[0-9]{1,19}(\.[0-9]+)?([eE][-+]?[0-9]{1,3})?"),
}
# Two letters swapped in a word of four are this alike. `filter` and `after` are less so.
_NEAR_MISS = 0.75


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
def checked(query: bytes, handler: HTTPRouteHandler) -> bytes:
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
