"""Importing a record with its parts, which can be too large for one commit."""

from msgspec.structs import replace

from harmonies_service.backups import kinds
from harmonies_service.backups.kinds import Copy, Fate
from harmonies_service.context import Context
from harmonies_service.importing.contents import Unit, backup_of
from harmonies_service.storage import keys
from harmonies_service.storage.transaction import Batch, Conflict

_VALUES_AT_ONCE = 6_000  # A multiple of each type's values for one member.


def record_of(unit: Unit) -> Copy | None:
    kind = backup_of(unit.lines[0].key).part_of
    assert kind
    return unit.find(kind)


async def restore(context: Context, unit: Unit) -> Fate:
    """The record goes last. Nothing reads its parts before that, and a repeat writes them anew."""
    if not (record := record_of(unit)):
        return "left out"
    if await context.db.call("EXISTS", record.key):
        return "already there"
    for part in (copy for copy in unit.copies if copy is not record):
        for start in range(0, len(part.values), _VALUES_AT_ONCE):
            batch = Batch(keys.shard_of(unit.name))
            batch.guard(record.key, None)
            if not start:
                batch.add("DEL", part.key)
            kinds.write(batch, replace(part, values=part.values[start : start + _VALUES_AT_ONCE]))
            if part.expires_at >= 0:
                batch.add("PEXPIREAT", part.key, part.expires_at)
            try:
                await batch.commit(context.db)
            except Conflict:
                return "already there"
    return await kinds.put(context, backup_of(record.key), record)
