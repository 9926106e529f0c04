"""Records as bytes: a format version, a flag for compression, then MessagePack."""

import zlib
from typing import TypeVar

import msgspec

from harmonies_service.store.errors import Unreadable

FORMAT = 1
_PLAIN = bytes((FORMAT, 0))
_COMPRESSED = bytes((FORMAT, 1))

_Record = TypeVar("_Record")


def pack(record: object, *, compress: bool = False) -> bytes:
    body = msgspec.msgpack.encode(record)
    return _COMPRESSED + zlib.compress(body, 1) if compress else _PLAIN + body


def unpack(blob: bytes, kind: type[_Record]) -> _Record:
    header, body = blob[:2], blob[2:]
    try:
        if header == _PLAIN:
            return msgspec.msgpack.decode(body, type=kind)
        if header == _COMPRESSED:
            return msgspec.msgpack.decode(zlib.decompress(body), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, zlib.error):
        raise damaged() from None
    raise newer(header[0]) if header[1:] in (b"\0", b"\1") and header[0] > FORMAT else damaged()


def damaged() -> Unreadable:
    return Unreadable("The stored data is damaged; the operator can restore it from a backup.")


def newer(version: int) -> Unreadable:
    return Unreadable(
        f"The data is stored in format {version}, and this server reads up to format {FORMAT};"
        " the operator must upgrade it."
    )
