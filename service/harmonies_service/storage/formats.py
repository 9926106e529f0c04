"""Records as bytes: a format version, a flag for compression, a CRC-32, then MessagePack.

Without the checksum, damage that still decodes would pass for another game. A record that changes
in place has eight random bytes before its body. With them, its start is its revision.
"""

import random
import zlib
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from harmonies_service.storage.errors import damaged, too_new

_Record = TypeVar("_Record")
Upgrade = Callable[[Any], Any]
REVISION_BYTES = 16
_RANDOM_BYTES_FOLLOW = b"\xc4\x08"  # as MessagePack has it. No body starts so.


class Stored(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The base of stored structs. A field that this release does not know stops it from reading
    the record, since it would drop that field when it wrote the record back.
    """


class StoredValue(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """As Stored, but it cannot change."""


class Format(Generic[_Record]):
    """How one kind of record is stored. Its version is 1, plus one for each upgrade.

    The nth upgrade takes a record of version n, as plain dicts and lists, and returns it as
    version n + 1 has it. Reading applies those that the record needs; writing uses the latest.
    """

    def __init__(self, kind: type[_Record], *upgrades: Upgrade) -> None:
        self.kind, self.version = kind, len(upgrades) + 1
        self._upgrades = upgrades
        self._decoder = msgspec.msgpack.Decoder(kind)

    def pack(self, record: _Record, *, compress: bool = False, revised: bool = False) -> bytes:
        body = msgspec.msgpack.encode(record)
        if compress:
            body = zlib.compress(body, 1)
        if revised:
            body = _RANDOM_BYTES_FOLLOW + random.randbytes(8) + body
        return bytes((self.version, compress)) + zlib.crc32(body).to_bytes(4) + body

    def unpack(self, blob: bytes) -> _Record:
        """Raises TooNew for what a later release wrote, and Unreadable for damage."""
        body = blob[6:]
        if not body or not blob[0] or blob[1] > 1 or zlib.crc32(body).to_bytes(4) != blob[2:6]:
            raise damaged()
        check_version(blob[0], self.version)
        if body.startswith(_RANDOM_BYTES_FOLLOW):
            body = blob[REVISION_BYTES:]
        try:
            body = zlib.decompress(body) if blob[1] else body
            if blob[0] < self.version:
                body = self._upgraded(body, blob[0])
            return self._decoder.decode(body)
        except msgspec.ValidationError as error:
            # The checksum holds, so some release wrote it just so.
            raise too_new(f"has a shape that this release does not know ({error})") from None
        except (zlib.error, ValueError, LookupError, TypeError):
            raise damaged() from None

    def _upgraded(self, body: bytes, version: int) -> bytes:
        record = msgspec.msgpack.decode(body)
        for upgrade in self._upgrades[version - 1 :]:
            record = upgrade(record)
        return msgspec.msgpack.encode(record)


def unchanged(record: Any) -> Any:
    """The upgrade to a version that only adds fields with defaults."""
    return record


def check_version(found: int, known: int) -> None:
    if found > known:
        raise too_new(f"is in format {found}, and this release reads up to format {known}")
