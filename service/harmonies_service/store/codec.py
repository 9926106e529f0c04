"""Records as bytes: a format version, a flag for compression, a CRC-32, then MessagePack.

Without the checksum, damage that still decodes would pass for another game.
"""

import zlib
from typing import TypeVar

import msgspec

from harmonies_service.store.errors import TooNew, Unreadable

FORMAT = 1
_PLAIN = bytes((FORMAT, 0))
_COMPRESSED = bytes((FORMAT, 1))

_Record = TypeVar("_Record")


def pack(record: object, *, compress: bool = False) -> bytes:
    body = msgspec.msgpack.encode(record)
    header, body = (_COMPRESSED, zlib.compress(body, 1)) if compress else (_PLAIN, body)
    return header + zlib.crc32(body).to_bytes(4) + body


def unpack(blob: bytes, kind: type[_Record]) -> _Record:
    header, body = blob[:2], blob[6:]
    if header != _PLAIN and header != _COMPRESSED:
        raise newer(header[0]) if header[1:] in (b"\0", b"\1") and header[0] > FORMAT else damaged()
    if zlib.crc32(body).to_bytes(4) != blob[2:6]:
        raise damaged()
    try:
        return msgspec.msgpack.decode(
            body if header == _PLAIN else zlib.decompress(body), type=kind
        )
    except (msgspec.DecodeError, UnicodeDecodeError, zlib.error):
        raise damaged() from None


def damaged() -> Unreadable:
    return Unreadable("The stored data is damaged; the operator can restore it from a backup.")


def newer(version: int) -> TooNew:
    return TooNew(
        f"The data is stored in format {version}, and this server reads up to format {FORMAT};"
        " the operator must upgrade it."
    )
