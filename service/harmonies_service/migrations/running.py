"""Migrating all that Redis holds. Each key is converted by itself, and may be converted again."""

import asyncio
import logging
import secrets
from collections.abc import Iterable

from harmonies_service.context import Context
from harmonies_service.migrations import release_1_0, release_1_1, schema
from harmonies_service.storage import scanning
from harmonies_service.storage.errors import Unreadable
from harmonies_service.storage.transaction import Batch, Conflict

log = logging.getLogger(__name__)

_LOCK_MS = 5_000
_WAIT_SECONDS = 0.1


async def migrate(context: Context, *, again: bool = False) -> bool:
    """Wait for the lock, and migrate unless that is done. Returns whether this call did it.

    If the process dies, its lock runs out and the next one begins anew.
    """
    while again or not await schema.is_current(context.db):
        holder = secrets.token_hex(8).encode()
        try:
            await _lock(b"", holder).commit(context.db)
            async for _, names in scanning.scan(context.db):
                await convert(context, names)
                await _lock(holder, holder).commit(context.db)
            last = _lock(holder, None)
            last.add("SET", schema.SCHEMA.in_shard(schema.SHARD), schema.CURRENT)
            await last.commit(context.db)
            return True
        except Conflict:
            await asyncio.sleep(_WAIT_SECONDS)
    return False


async def convert(context: Context, names: Iterable[str]) -> None:
    """Bring these keys up to date."""

    async def convert_one(key: str) -> None:
        try:
            await release_1_0.convert(context, key)
            await release_1_1.convert(context, key)
        except Unreadable as error:
            log.error("a key was left as it is: %s", error, extra={"key": key})

    await asyncio.gather(*map(convert_one, names))


def _lock(held_by: bytes, holder: bytes | None) -> Batch:
    batch, key = Batch(schema.SHARD), schema.LOCK.in_shard(schema.SHARD)
    batch.frees_memory = True  # Games cannot expire until they are migrated.
    batch.check(held_by, "GET", key)
    batch.add(*(("SET", key, holder, "PX", _LOCK_MS) if holder else ("DEL", key)))
    return batch
