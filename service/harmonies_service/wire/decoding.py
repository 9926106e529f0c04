"""Strict decoding. Litestar's own takes "1" for 1, and names only the first fault."""

import re
from decimal import Decimal
from itertools import accumulate
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from harmonies_service import blocked_words
from harmonies_service.refusal import FieldError, invalid, invalid_fields
from harmonies_service.settings import Settings
from harmonies_service.wire.diagnosis import diagnose
from harmonies_service.wire.visible_text import CONTROL, is_blank

_Shape = TypeVar("_Shape")
_NOT_A_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[^\[\]{}"]++', re.DOTALL)

# `x-limit` names the setting that bounds a value; the OpenAPI document shows it as a number.
Name = Annotated[
    str,
    Meta(
        min_length=1,
        description="Visible text, without control characters.",
        extra_json_schema={"x-limit": "max_name_length"},
    ),
]


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of all that requests send."""


def check_name(
    settings: Settings, name: str | None, pointer: str, *, recorded: bool = False
) -> None:
    """A name that is `recorded` may hold any characters, and is to be `cleaned`."""
    if name and len(name) > settings.max_name_length:
        raise invalid(
            pointer, f"A name has at most {settings.max_name_length} characters.", "too_long"
        )
    if name and (words := settings.blocked_words()) and blocked_words.holds(name, words):
        raise invalid(pointer, "This name holds a word that the server blocks.", "not_allowed")
    if not name or recorded:
        return
    if found := CONTROL.search(name):
        detail = f"A name cannot hold the control character U+{ord(found[0]):04X}."
        raise invalid(pointer, detail, "not_visible")
    if is_blank(name):
        raise invalid(pointer, "A name needs at least one visible character.", "not_visible")


def decode_loosely(body: bytes, kind: type[_Shape]) -> _Shape:
    """For a body that msgspec refuses: takes 4.0 for 4, or else names every fault."""
    return convert(msgspec.json.Decoder(float_hook=_number).decode(body), kind)


def convert(value: Any, kind: type[_Shape]) -> _Shape:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        faults = diagnose(value, kind) or [FieldError("", str(error), "wrong_type")]
        raise invalid_fields(faults) from None


def _number(text: str) -> int | float:
    """To JSON Schema 4.0 is an integer, and some languages write every number so."""
    number = float(text)
    if number and not 1 <= abs(number) < 2**64:
        return number
    exact = Decimal(text) if number else 0
    return int(exact) if exact == int(exact) else number


def depth(body: bytes) -> int:
    brackets = _NOT_A_BRACKET.sub(b"", body)
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)
