"""Strict reading of a request's body, query and headers."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
from litestar.types import Receive
from msgspec import inspect as types

from harmonies_service.api.diagnosis import bare, diagnose, type_of
from harmonies_service.api.spelling import same_word
from harmonies_service.games.refusal import FieldError, Refusal, invalid, invalid_fields
from harmonies_service.settings import Settings

_Shape = TypeVar("_Shape")
RequestHeaders = Mapping[bytes, bytes]

MIN_KEY_LENGTH, MAX_KEY_LENGTH = 20, 255
_KEY = re.compile(rb"[!-~]{%d,%d}" % (MIN_KEY_LENGTH, MAX_KEY_LENGTH))
_NOT_A_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[^\[\]{}"]++', re.DOTALL)
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,19}")
_NUMBER = re.compile(r"-?[0-9]{1,19}(\.[0-9]+)?([eE][-+]?[0-9]{1,3})?")


async def read_body(receive: Receive, headers: RequestHeaders, limit: int) -> bytes:
    declared = headers.get(b"content-length", b"0")
    if declared.isdigit() and int(declared) > limit:
        raise _too_large(limit)
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] != "http.request":
            raise Refusal("malformed_request", "The connection closed before the body was whole.")
        body += message.get("body", b"")
        if len(body) > limit:
            raise _too_large(limit)
        if not message.get("more_body"):
            return bytes(body)


def decode_body(
    body: bytes, headers: RequestHeaders, kind: type[_Shape], limits: Settings
) -> _Shape:
    """No body at all stands for `{}`."""
    if body and headers.get(b"content-type", b"").partition(b";")[0].strip().lower() != (
        b"application/json"
    ):
        raise Refusal("unsupported_media_type", "Send JSON, with `Content-Type: application/json`.")
    return decode_json(body or b"{}", kind, limits.max_nesting)


def decode_json(body: bytes, kind: type[_Shape], max_nesting: int) -> _Shape:
    if body.count(b"[") + body.count(b"{") > max_nesting and _depth(body) > max_nesting:
        raise Refusal("malformed_request", f"The JSON is nested more than {max_nesting} deep.")
    try:
        try:
            return msgspec.json.decode(body, type=kind)
        except msgspec.ValidationError:
            return convert(msgspec.json.Decoder(float_hook=_number).decode(body), kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refusal(
            "malformed_request", f"The body is not valid JSON in UTF-8: {error}"
        ) from None


def convert(value: Any, kind: type[_Shape]) -> _Shape:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise _unfit(value, kind, error) from None


def decode_query(query: bytes, kind: type[_Shape]) -> _Shape:
    """Unknown parameters, such as cache busters, are ignored unless they misspell a known one."""
    if not query:
        return kind()
    shape: type = kind
    fields, values = _parameters(shape), {}
    for name, text in parse_qsl(query.decode("latin-1"), keep_blank_values=True):
        if name in values:
            raise invalid(f"/{name}", f"The parameter `{name}` is given twice.")
        if name in fields:
            values[name] = _typed(text, fields[name])
        elif meant := same_word(name, fields):
            raise invalid(f"/{name}", f'Unknown parameter. Did you mean "{meant}"?')
    return convert(values, kind)


def bearer_token(headers: RequestHeaders) -> str | None:
    header = headers.get(b"authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(b" ")
    if scheme.lower() != b"bearer" or not token.strip():
        raise Refusal("unauthenticated", "Send the token as `Authorization: Bearer <token>`.")
    return token.strip().decode("latin-1")


def idempotency_key(headers: RequestHeaders) -> str | None:
    key = headers.get(b"idempotency-key")
    if key is None:
        return None
    if not _KEY.fullmatch(key):
        raise invalid(
            "/Idempotency-Key",
            f"An Idempotency-Key has {MIN_KEY_LENGTH} to {MAX_KEY_LENGTH} visible ASCII characters"
            " and must be hard to guess: use a random UUID.",
        )
    return key.decode()


def _number(text: str) -> int | float:
    """To JSON Schema 4.0 is an integer, and some languages write every number so."""
    number = float(text)
    if number and not 1 <= abs(number) < 2**64:
        return number
    exact = Decimal(text) if number else 0
    return int(exact) if exact == int(exact) else number


def _too_large(limit: int) -> Refusal:
    return Refusal("too_large", f"A body has at most {limit} bytes.")


def _depth(body: bytes) -> int:
    brackets = _NOT_A_BRACKET.sub(b"", body)
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)


def _unfit(value: Any, kind: type, error: msgspec.ValidationError) -> Refusal:
    return invalid_fields(diagnose(value, kind) or [FieldError("", str(error))])


@cache
def _parameters(kind: type) -> dict[str, types.Type]:
    struct = type_of(kind)
    assert isinstance(struct, types.StructType)
    return {field.encode_name: bare(field.type) for field in struct.fields}


def _typed(text: str, kind: types.Type) -> object:
    """The value that the text spells, or else the text, which then fails validation."""
    if isinstance(kind, types.BoolType):
        return {"true": True, "false": False}.get(text.lower(), text)
    if isinstance(kind, types.IntType) and _WHOLE_NUMBER.fullmatch(text):
        return int(text)
    if isinstance(kind, types.FloatType) and _NUMBER.fullmatch(text):
        return float(text)
    return text
