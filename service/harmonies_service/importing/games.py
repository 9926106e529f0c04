"""Importing a game: its state, its archived copy and its undelivered events, in one commit."""

from msgspec.structs import replace

from harmonies_service.backups import kinds
from harmonies_service.backups.kinds import Copy, Fate
from harmonies_service.context import Context
from harmonies_service.features.games.events import GameDeleted, GameFinished
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.storage import backup, store
from harmonies_service.features.games.storage.backup import GameLine
from harmonies_service.features.history.store import ARCHIVE
from harmonies_service.importing.contents import Unit, backup_of
from harmonies_service.jobs import outbox
from harmonies_service.storage import keys, tombstones
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import TooNew, Unreadable
from harmonies_service.storage.transaction import Batch, transact

_ENDINGS = {kind.__struct_config__.tag for kind in (GameFinished, GameDeleted)}


async def restore(context: Context, unit: Unit, *, replace_damaged: bool) -> Fate:
    """Add the game, or the moves that Redis lacks. One that has ended there never ends again."""
    db = context.db
    line = next((line for line in unit.lines if isinstance(line, GameLine)), None)
    game, history = line.verified() if line else (None, [])
    entries = unit.find(outbox.ENTRIES)
    if game and not game.over and (unit.find(ARCHIVE) or (entries and _has_ending(entries.values))):
        line, game, history = None, None, []  # An earlier release's export read it before it ended.
    discarded = bool(line and replace_damaged and await _discard_if_damaged(db, unit.name))

    async def decide(batch: Batch) -> Fate:
        there = await backup.take(db, store.STATE(unit.name))
        batch.guard(store.STATE(unit.name), there.state if there else None)
        before, known = there.verified() if there else (None, [])
        if before and not game:
            return "already there" if before.over else "behind there"
        if known[: len(history)] != history[: len(known)]:
            return "different there"
        if before and len(known) >= len(history):
            return "already there" if len(known) == len(history) else "further on there"
        ended = None if before else await _ended(db, unit.name)
        if ended and not (discarded and game and game.over):
            return "already there" if ended == "further on there" and not game else ended
        if line and game:
            game.last_entry = line.log[-1]
            game.restored_at = context.clock.now() if game.deadline else 0
            await store.append(context, batch, before, game, line.log[len(known) :])
        for copy in [] if discarded else unit.copies:
            if before and copy.key == outbox.ENTRIES(unit.name):
                await _add_later_events(context, batch, copy, before)
            else:
                await kinds.add(context, batch, backup_of(copy.key), copy)
        return "written"

    return await transact(db, keys.shard_of(unit.name), decide)


async def _ended(db: Database, game_id: str) -> Fate | None:
    """What Redis knows of a game without a state. It looks in the order in which news moves on."""
    if _has_ending(await db.call("LRANGE", outbox.ENTRIES(game_id), 0, -1)):
        return "further on there"
    if await db.call("EXISTS", ARCHIVE(game_id)):
        return "further on there"
    return "deleted there" if await tombstones.has(db, "game", game_id) else None


def _has_ending(records: list[bytes]) -> bool:
    entries = map(outbox.ENTRY_FORMAT.unpack, records)
    return any(event["type"] in _ENDINGS for entry in entries for event in entry.events)


async def _add_later_events(context: Context, batch: Batch, copy: Copy, before: StoredGame) -> None:
    """Redis has published those up to its own version, and may have delivered them."""
    later = [e for e in copy.values if outbox.ENTRY_FORMAT.unpack(e).number > before.version]
    if later:
        kinds.write(batch, replace(copy, values=later))
        await outbox.imported(context, batch, before.id, later[0])


async def _discard_if_damaged(db: Database, game_id: str) -> bool:
    try:
        if there := await backup.take(db, store.STATE(game_id)):
            there.verified()
        return False
    except TooNew:
        raise
    except Unreadable:
        await db.call("DEL", store.STATE(game_id), store.LOG(game_id))
        return True
