"""What an import rebuilds of a competition, once its games are there too."""

from harmonies_service.backups.kinds import Copy, Fate
from harmonies_service.context import Context
from harmonies_service.features.competitions import advancing, store
from harmonies_service.features.competitions.model import (
    COMPETITION_FORMAT,
    ENTRANT_FORMAT,
    StoredCompetition,
)
from harmonies_service.storage.transaction import Batch

_AT_ONCE = 500


async def resume(context: Context, copy: Copy) -> Fate:
    async def decide(c: StoredCompetition, batch: Batch) -> None:
        store.index(batch, c)
        store.schedule(context, batch, c, store.Sweep(c.id, "import", c.paired))
        if not c.over:
            advancing.set_timer(context, batch, c)

    copied = COMPETITION_FORMAT.unpack(copy.values[0])
    c, cursor = await store.require(context.db, copied.id), None
    while cursor != 0:
        scan = ("HSCAN", store.ENTRANTS(c.id), cursor or 0, "COUNT", _AT_ONCE)
        cursor, records = await context.db.call(*scan)
        players = filter(None, (ENTRANT_FORMAT.unpack(r).player for r in records.values()))
        await context.db.call_each(
            [("ZADD", store.ENTERED(p.hex()), 0, store.entry(c)) for p in players]
        )
    await store.update(context.db, c.id, decide)
    if c.deal != copied.deal:
        return "different there"
    behind = c.paired < copied.paired or (copied.over and not c.over)
    return "behind there" if behind else "already there"
