"""Why a JSON value does not fit its type, fault by fault.

msgspec stops at the first fault, hides dictionary keys and suggests nothing. So once it has refused
a value, this walks the value beside its type to say where each fault is, and what would be right.
"""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from itertools import islice
from typing import Annotated, Any

import msgspec
from msgspec import inspect as types

from harmonies_service.refusal import FieldCode, FieldError
from harmonies_service.wire.spelling import closest_word

_MOST_ERRORS = 20
_MOST_CHOICES_LISTED = 10
_Faults = Iterator[FieldError]


def diagnose(value: Any, kind: type) -> list[FieldError]:
    return list(islice(_faults(value, type_of(kind), ""), _MOST_ERRORS))


@cache
def type_of(kind: type) -> types.Type:
    return types.type_info(kind)


def bare(kind: types.Type) -> types.Type:
    """The type without its annotations, and without the null that makes it optional."""
    if isinstance(kind, types.Metadata):
        return bare(kind.type)
    if isinstance(kind, types.UnionType):
        others = [member for member in kind.types if not isinstance(member, types.NoneType)]
        return bare(others[0]) if len(others) == 1 else kind
    return kind


def child(pointer: str, name: str | int) -> str:
    return f"{pointer}/{str(name).replace('~', '~0').replace('/', '~1')}"


def _faults(value: Any, kind: types.Type, at: str) -> _Faults:
    if value is None and _nullable(kind):
        return
    match kind := bare(kind):
        case types.LiteralType():
            yield from _choice(value, kind.values, at)
        case types.BoolType() if not isinstance(value, bool):
            yield _expected("true or false", value, at)
        case types.IntType() | types.FloatType():
            yield from _number(value, kind, at)
        case types.StrType():
            yield from _text(value, kind, at)
        case types.DateTimeType():
            yield from _time(value, kind, at)
        case types.ListType() | types.VarTupleType():
            yield from _array(value, kind, at)
        case types.DictType() | types.StructType() | types.UnionType() if type(value) is not dict:
            yield _expected("an object", value, at)
        case types.DictType():
            for key, item in value.items():
                yield from _faults(key, kind.key_type, child(at, key))
                yield from _faults(item, kind.value_type, child(at, key))
        case types.StructType():
            if kind.tag_field and kind.tag_field in value:
                yield from _choice(value[kind.tag_field], [kind.tag], child(at, kind.tag_field))
            yield from _fields(value, kind, at)
        case types.UnionType():
            yield from _tagged(value, kind, at)


def _nullable(kind: types.Type) -> bool:
    if isinstance(kind, types.Metadata):
        return _nullable(kind.type)
    return isinstance(kind, types.UnionType) and kind.includes_none


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "an array"
    text = json.dumps(value)
    return text if len(text) <= 50 else f"{text[:47]}..."


def _expected(what: str, value: Any, at: str, code: FieldCode = "wrong_type") -> FieldError:
    return FieldError(at, f"Expected {what}, got {_shown(value)}.", code)


def _advice(word: Any, choices: Sequence[Any], *, in_catalog: bool = False) -> str:
    if isinstance(word, str) and (meant := closest_word(word, map(str, choices))):
        return f"Did you mean {json.dumps(next(c for c in choices if str(c) == meant))}?"
    if in_catalog and len(choices) > _MOST_CHOICES_LISTED:
        return "The catalog, GET /v1/catalog, lists what is allowed."
    return f"Allowed: {', '.join(map(str, choices))}."


def _choice(value: Any, choices: Sequence[Any], at: str) -> _Faults:
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        advice = _advice(value, choices, in_catalog=True)
        yield FieldError(at, f"Unknown value {_shown(value)}. {advice}", "unknown_value")


def _number(value: Any, kind: types.IntType | types.FloatType, at: str) -> _Faults:
    whole = isinstance(kind, types.IntType)
    if type(value) not in ((int,) if whole else (int, float)):
        yield _expected("a whole number" if whole else "a number", value, at)
    elif kind.ge is not None and value < kind.ge:
        yield _expected(f"at least {kind.ge}", value, at, "too_small")
    elif kind.le is not None and value > kind.le:
        yield _expected(f"at most {kind.le}", value, at, "too_large")


def _text(value: Any, kind: types.StrType, at: str) -> _Faults:
    if not isinstance(value, str):
        yield _expected("a string", value, at)
    elif kind.pattern and not re.search(kind.pattern, value):
        yield _expected(f"text that matches {kind.pattern}", value, at, "wrong_format")
    else:
        yield from _length(len(value), kind.min_length, kind.max_length, "characters", at)


def _time(value: Any, kind: types.DateTimeType, at: str) -> _Faults:
    try:
        msgspec.convert(value, Annotated[datetime, msgspec.Meta(tz=kind.tz)])
    except msgspec.ValidationError:
        yield _expected("a time such as 2026-01-31T12:00:00Z", value, at, "wrong_format")


def _array(value: Any, kind: types.ListType | types.VarTupleType, at: str) -> _Faults:
    if not isinstance(value, list):
        yield _expected("an array", value, at)
        return
    yield from _length(len(value), kind.min_length, kind.max_length, "items", at)
    for index, item in enumerate(value):
        yield from _faults(item, kind.item_type, child(at, index))


def _length(length: int, least: int | None, most: int | None, unit: str, at: str) -> _Faults:
    if least is not None and length < least:
        yield FieldError(at, f"Has {length} {unit}; it needs at least {least}.", "too_short")
    if most is not None and length > most:
        yield FieldError(at, f"Has {length} {unit}; it may have at most {most}.", "too_long")


def _fields(value: dict[str, Any], kind: types.StructType, at: str) -> _Faults:
    fields = {field.encode_name: field for field in kind.fields}
    for name, item in value.items():
        if name in fields:
            yield from _faults(item, fields[name].type, child(at, name))
        elif name != kind.tag_field and kind.forbid_unknown_fields:
            advice = _advice(name, list(fields)) if fields else "It takes no other field."
            yield FieldError(
                child(at, name), f"Unknown field {_shown(name)}. {advice}", "unknown_field"
            )
    for name, field in fields.items():
        if field.required and name not in value:
            yield FieldError(child(at, name), f"The field `{name}` is required.", "missing_field")


def _tagged(value: dict[str, Any], kind: types.UnionType, at: str) -> _Faults:
    members = [member for member in kind.types if isinstance(member, types.StructType)]
    field, tags = members[0].tag_field or "", [member.tag for member in members]
    if field not in value:
        detail = f"The field `{field}` is required. {_advice(0, tags)}"
        yield FieldError(child(at, field), detail, "missing_field")
    elif value[field] in tags:
        yield from _fields(value, members[tags.index(value[field])], at)
    else:
        yield from _choice(value[field], tags, child(at, field))
