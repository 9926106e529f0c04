"""JSON files as people type them and editors save them."""

import json
import re
from typing import Any, BinaryIO, TypeVar

import click
from msgspec import inspect as types

from harmonies_service.api.decoding import convert
from harmonies_service.api.diagnosis import bare, child, type_of
from harmonies_service.api.spelling import same_word
from harmonies_service.games.refusal import Refusal, invalid

_Shape = TypeVar("_Shape")
_MOST_BYTES = 4 * 1024 * 1024
_CODE_FENCE = re.compile(r"\s*```\w*(\s.*)```\s*", re.DOTALL)
_CURLY_QUOTES = "\u201c\u201d\u201e\u2018\u2019"


class _Members(list[tuple[str, Any]]):
    """An object's members in order, so that a key given twice is noticed."""


def read(file: BinaryIO, kind: type[_Shape]) -> _Shape:
    """Raises Refusal for a value that does not fit, and ClickException for text that is no JSON."""
    shape: type = kind
    try:
        value = json.loads(_text(file), object_pairs_hook=_Members)
        return convert(_respelled(value, type_of(shape), ""), kind)
    except json.JSONDecodeError as error:
        raise click.ClickException(_syntax_fault(error)) from None
    except RecursionError:
        raise click.ClickException("The JSON is nested too deep.") from None
    except ValueError as error:
        raise click.ClickException(str(error)) from None


def explained(refusal: Refusal) -> click.ClickException:
    if refusal.move_index is not None:
        faults = [f"/moves/{refusal.move_index}: {refusal.detail} ({refusal.rule})"]
    else:
        faults = [f"{e.pointer or 'the file'}: {e.detail}" for e in refusal.errors or ()]
    return click.ClickException("\n".join(map(printable, faults or [refusal.detail])))


def printable(text: str) -> str:
    """Keeps a file's text from steering the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def _text(file: BinaryIO) -> str:
    data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise ValueError(f"The file has more than {_MOST_BYTES} bytes.")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if not encoding.startswith("utf-8"):
            raise ValueError(f"The file starts as {encoding.upper()}, but is damaged.") from None
        text = data.decode("cp1252", errors="replace")  # Only names can differ from ASCII.
    # No-break spaces come with pasted text, and Ctrl-Z ends files from old Windows tools.
    text = text.replace("\u00a0", " ").lstrip("\ufeff").rstrip("\x1a\0")
    if fenced := _CODE_FENCE.fullmatch(text):
        text = fenced[1]
    if not text.strip():
        raise ValueError("The file is empty.")
    return text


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
            raise invalid(child(at, name), f"`{name}` is given twice. Keep one of them.")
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
