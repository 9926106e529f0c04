"""JSON files as people type them and editors save them."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, TypeVar

import click
from msgspec import inspect as types

from harmonies_service.refusal import Refusal, invalid
from harmonies_service.wire.decoding import convert
from harmonies_service.wire.diagnosis import bare, child, type_of
from harmonies_service.wire.spelling import same_word
from harmonies_service.wire.visible_text import printable

_Shape = TypeVar("_Shape")
_MOST_BYTES = 4 * 1024 * 1024
_MOST_BYTES_OF_MANY = 1024**3  # a round robin of twenty bots writes 0.3 GB
_NO_SPACE = re.compile(r"\S")
_CODE_FENCE = re.compile(r"\s*```\w*(\s.*)```\s*", re.DOTALL)
_STRING_OR_NO_BREAK_SPACE = re.compile(r'("(?:[^"\\]|\\.)*+"?)|\u00a0')
_CURLY_QUOTES = "\u201c\u201d\u201e\u2018\u2019"


class _Members(list[tuple[str, Any]]):
    """An object's members in order, so that a key given twice is noticed."""


def read(file: BinaryIO, kind: type[_Shape]) -> _Shape:
    """Raises Refusal for a value that does not fit, and ClickException for text that is no JSON."""
    with _faults_named():
        return typed(json.loads(_text(file, _MOST_BYTES), object_pairs_hook=_Members), kind)


def values(file: BinaryIO) -> Iterator[tuple[Any, bool]]:
    """The JSON value in a file, or its objects one after another. Each says whether more follow."""
    with _faults_named():
        text, decoder = (
            _text(file, _MOST_BYTES_OF_MANY),
            json.JSONDecoder(object_pairs_hook=_Members),
        )
        at, more = _after_spaces(text, 0), True
        while more:
            value, end = decoder.raw_decode(text, at)
            more = (at := _after_spaces(text, end)) < len(text)
            if more and text[at] != "{":
                raise json.JSONDecodeError("Extra data", text, at)
            yield value, more


def typed(value: Any, kind: type[_Shape]) -> _Shape:
    """One of `values` as a `kind`. Raises Refusal if it does not fit."""
    shape: type = kind
    with _faults_named():
        return convert(_respelled(value, type_of(shape), ""), kind)


def _text(file: BinaryIO, most_bytes: int) -> str:
    """Text that was pasted from a page or a chat has no-break spaces, or a code fence."""
    if len(data := file.read(most_bytes + 1)) > most_bytes:
        raise ValueError(f"The file has more than {most_bytes} bytes.")
    text = data.decode(json.detect_encoding(data), "surrogatepass")
    if "\u00a0" in text:
        text = _STRING_OR_NO_BREAK_SPACE.sub(lambda found: found[1] or " ", text)
    if not text or text.isspace():
        raise ValueError("The file is empty.")
    return fenced[1] if (fenced := _CODE_FENCE.fullmatch(text)) else text


def _after_spaces(text: str, at: int) -> int:
    return found.start() if (found := _NO_SPACE.search(text, at)) else len(text)


@contextmanager
def _faults_named() -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise click.ClickException(_syntax_fault(error)) from None
    except UnicodeDecodeError as error:
        raise click.ClickException(
            f"The file cannot be decoded as {error.encoding.upper()}, at byte {error.start}."
            " Save it as UTF-8."
        ) from None
    except RecursionError:
        raise click.ClickException("The JSON is nested too deep.") from None
    except ValueError as error:
        raise click.ClickException(str(error)) from None


def explained(refusal: Refusal) -> click.ClickException:
    fields = refusal.fields
    if "move_index" in fields:
        faults = [f"/moves/{fields['move_index']}: {refusal.detail} ({fields['rule']})"]
    else:
        faults = [f"{e.pointer or 'the file'}: {e.detail}" for e in fields.get("errors", ())]
    return click.ClickException("\n".join(map(printable, faults or [refusal.detail])))


def _syntax_fault(error: json.JSONDecodeError) -> str:
    here, before = error.doc[error.pos : error.pos + 1], error.doc[: error.pos].rstrip()[-1:]
    advice = ""
    if here and here in f"{_CURLY_QUOTES}'":
        advice = ' Use straight double quotes (").'
    elif here in ("]", "}") and before == ",":
        advice = " Remove the comma before it."
    elif here in ("/", "#"):
        advice = " JSON has no comments."
    return f"Not JSON at line {error.lineno}, column {error.colno}: {error.msg}.{advice}"


def _respelled(value: Any, kind: types.Type, at: str) -> Any:
    """The value with every word spelled as its type spells it. Other faults stay."""
    kind = bare(kind)
    if isinstance(value, _Members):
        return _object(value, kind, at)
    if isinstance(value, list):
        item = kind.item_type if isinstance(kind, types.CollectionType) else types.AnyType()
        return [_respelled(each, item, child(at, index)) for index, each in enumerate(value)]
    numeric = isinstance(kind, types.IntType) or (
        isinstance(kind, types.LiteralType) and isinstance(kind.values[0], int)
    )
    if numeric and isinstance(value, str) and value.strip().isdecimal():
        return int(value)
    if numeric and isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if isinstance(value, str) and isinstance(kind, types.LiteralType):
        return same_word(value, map(str, kind.values)) or value
    if isinstance(value, str) and isinstance(kind, types.BoolType):
        return {"true": True, "false": False}.get(value.strip().lower(), value)
    return value


def _object(members: _Members, kind: types.Type, at: str) -> dict[str, Any]:
    fields, others = _field_types(members, kind), types.AnyType()
    found: dict[str, Any] = {}
    for written, value in members:
        name = same_word(written, fields) or written
        if name in found:
            raise invalid(
                child(at, name), f"`{name}` is given twice. Keep one of them.", "given_twice"
            )
        found[name] = _respelled(value, fields.get(name, others), child(at, name))
    return found


def _field_types(members: _Members, kind: types.Type) -> dict[str, types.Type]:
    if isinstance(kind, types.DictType) and isinstance(kind.key_type, types.LiteralType):
        return dict.fromkeys(map(str, kind.key_type.values), kind.value_type)
    if isinstance(kind, types.StructType):
        return {field.encode_name: field.type for field in kind.fields}
    if not isinstance(kind, types.UnionType):
        return {}
    structs = {str(s.tag): s for s in kind.types if isinstance(s, types.StructType)}
    tag_field = next(iter(structs.values())).tag_field or ""
    written = next((value for name, value in members if same_word(name, [tag_field])), "")
    tag = same_word(str(written), structs)
    fields = _field_types(members, structs[tag]) if tag else {}
    return {tag_field: types.LiteralType(tuple(structs)), **fields}
