"""The version of what Redis holds as a whole. It rises when a release needs a migration."""

from contextlib import suppress

from harmonies_service.storage import keys, scanning
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import Unavailable
from harmonies_service.storage.formats import check_version
from harmonies_service.storage.keys import KeyKind

CURRENT = 3
SCHEMA = KeyKind("schema", "the version to which the data has been migrated")
LOCK = KeyKind("migrating", "that a process is migrating")
SHARD = keys.SHARDS[0]


async def is_current(db: Database) -> bool:
    """Raises TooNew if a later release has migrated the data."""
    found = int(await db.call("GET", SCHEMA.in_shard(SHARD)) or 0)
    check_version(found, CURRENT)
    return found == CURRENT


async def mark_if_empty(db: Database) -> bool:
    """An empty Redis needs no migration. If it takes no writes, a later start marks it."""
    if await scanning.count_keys(db):
        return False
    with suppress(Unavailable):
        await db.call("SET", SCHEMA.in_shard(SHARD), CURRENT)
    return True
