"""Histories and the archive, when an import meets what Redis holds."""

from collections.abc import Mapping

from harmonies_service.backups.kinds import Copy, Fate
from harmonies_service.context import Context
from harmonies_service.features.history import store
from harmonies_service.storage import tombstones
from harmonies_service.storage.transaction import Batch

_AT_ONCE = 200


def leave_tombstone(context: Context, batch: Batch, game_id: str, game: store.ArchivedGame) -> None:
    """The game has counted, so no import may bring it back to end again.

    Where the archive is bounded, the mark lasts only until every copy of the game has expired too.
    """
    settings, now = context.settings, context.clock.now()
    lifetime = max(settings.waiting_ttl, settings.idle_ttl, settings.finished_ttl)
    lifetime_ms = round((lifetime + (game.options.turn_seconds or 0)) * 1000)
    tombstones.trim(batch, now)
    until = game.expires_at and max(game.expires_at, now) + lifetime_ms
    tombstones.add(batch, "game", game_id, until)


async def compare_statistics(context: Context, copy: Copy) -> Fate:
    """It tells which state of a player is the older."""

    def changes(counts: Mapping[str, float]) -> float:
        return counts.get("games", 0) + 2 * counts.get("annulled", 0)

    copied = {
        n.decode(): float(v) for n, v in zip(copy.values[::2], copy.values[1::2], strict=True)
    }
    there = await store.statistics(context.db, copy.name)
    return "behind there" if changes(there) < changes(copied) else "already there"


async def merge_records(context: Context, copy: Copy) -> Fate:
    """Only games that are in the archive are listed."""
    listed, added = list(zip(copy.values[::2], copy.values[1::2], strict=True)), 0
    for start in range(0, len(listed), _AT_ONCE):
        some = listed[start : start + _AT_ONCE]
        kept = await context.db.call_each([("EXISTS", store.ARCHIVE(g.hex())) for g, _ in some])
        if new := [
            part for (g, at), has in zip(some, kept, strict=True) if has for part in (at, g)
        ]:
            added += await context.db.call("ZADD", copy.key, "NX", *new)
    return "written" if added else "already there"
