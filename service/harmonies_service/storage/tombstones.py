"""Marks of what was revoked or deleted, so that no import brings it back. They are hashes."""

from hashlib import sha256
from typing import Literal

from harmonies_service.storage import keys
from harmonies_service.storage.database import Database
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

GONE = KeyKind(
    "gone", "hashes of revoked tokens and identities, deleted players and removed archived games"
)

# A player of the first release has the hash of their first token as their account key.
Kind = Literal["token", "identity", "player", "game"]


def add(batch: Batch, kind: Kind, name: str, until: int | None = None) -> None:
    """`name` is an id or a hash in hex, in the batch's shard."""
    batch.add("ZADD", GONE.in_shard(batch.shard), until or "+inf", _mark(kind, name))


def require_none(batch: Batch, kind: Kind, name: str) -> None:
    batch.check(b"", "ZSCORE", GONE.in_shard(batch.shard), _mark(kind, name))


def trim(batch: Batch, now: int) -> None:
    batch.add("ZREMRANGEBYSCORE", GONE.in_shard(batch.shard), "-inf", now)


async def has(db: Database, kind: Kind, name: str) -> bool:
    found = await db.call("ZSCORE", GONE.in_shard(keys.shard_of(name)), _mark(kind, name))
    return found is not None


def _mark(kind: Kind, name: str) -> bytes:
    return sha256(f"gone {kind} {name}".encode()).digest()[:12]
