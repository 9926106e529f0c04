"""Lists that have a part in each shard, so that any commit can keep its own part true."""

from itertools import chain

from harmonies_service.storage import keys
from harmonies_service.storage.database import Database
from harmonies_service.storage.keys import KeyKind

CURSOR_PATTERN = f"[0-9a-f]{{12}}-{keys.ID_PATTERN}"


def entry(at: int, name: str) -> str:
    """Entries sort by time, and one serves as a page's cursor. `name` is an id."""
    return f"{at:012x}-{name}"


def id_of(member: str) -> str:
    return member.partition("-")[2]


async def newest(
    db: Database, kind: KeyKind, name: str, count: int, before: str | None
) -> list[bytes]:
    span = (f"({before}" if before else "+", "-", "BYLEX", "REV", "LIMIT", 0, count)
    parts = await db.call_each([("ZRANGE", kind.in_shard(s, name), *span) for s in keys.SHARDS])
    return sorted(chain.from_iterable(parts), reverse=True)[:count]
