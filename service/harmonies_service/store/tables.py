"""Reading and writing games: the state, the log, and the index and due entries that follow."""

import logging
import secrets
from collections.abc import Sequence

from harmonies_service.store import due, indexes, keys
from harmonies_service.store.batch import Batch
from harmonies_service.store.codec import damaged, pack, unpack
from harmonies_service.store.database import Database, Script
from harmonies_service.store.errors import Unreadable
from harmonies_service.store.event_codec import pack_event, unpack_event
from harmonies_service.store.records import Event, Table

log = logging.getLogger(__name__)

_READ_WITH_EVENTS = Script(
    "return {redis.call('GET', KEYS[1]), redis.call('LRANGE', KEYS[2], ARGV[1], ARGV[2])}",
    writes=False,
)


async def read(db: Database, game_id: str) -> Table | None:
    return _table(await db.call("GET", keys.state(game_id)))


async def read_with_receipt(
    db: Database, game_id: str, receipt_key: str
) -> tuple[Table | None, bytes | None]:
    state, receipt = await db.call("MGET", keys.state(game_id), receipt_key)
    return _table(state), receipt


async def read_with_events(
    db: Database, game_id: str, after: int = 0, limit: int | None = None
) -> tuple[Table | None, list[Event]]:
    """A game and the events that follow version `after`, both as of one moment."""
    span = (after, -1 if limit is None else after + limit - 1)
    state, entries = await db.run(_READ_WITH_EVENTS, [keys.state(game_id), keys.log(game_id)], span)
    table = _table(state)
    if table:
        written = max(table.version - after, 0)
        if len(entries) != min(written, limit or written):
            raise damaged()
    return table, [unpack_event(entry, version) for version, entry in enumerate(entries, after + 1)]


async def read_many(db: Database, game_ids: Sequence[str]) -> list[Table]:
    """Those of the games that exist and can be read: a damaged one must not break a list."""
    found = []
    # MGET, unlike GET, answers nothing rather than an error for a key of another type.
    states = await db.call_each([("MGET", keys.state(game_id)) for game_id in game_ids])
    for game_id, (state,) in zip(game_ids, states, strict=True):
        try:
            if table := _table(state):
                found.append(table)
        except Unreadable as error:
            log.error("game left out of a list: %s", error, extra={"game": game_id})
    return found


def write(
    batch: Batch, before: Table | None, table: Table, events: Sequence[Event], *, guard: bool = True
) -> None:
    """Add a change of a game to the batch, which then lands only if `before` is still current."""
    entries = [pack_event(events[0], secrets.token_bytes(6)), *map(pack_event, events[1:])]
    if guard:
        batch.require_length(keys.log(table.id), before.version if before else 0, entries[0])
    batch.add("RPUSH", keys.log(table.id), *entries)
    batch.add("SET", keys.state(table.id), pack(table, compress=table.over))
    _reindex(batch, table, before, table)


def erase(batch: Batch, table: Table) -> None:
    batch.require_length(keys.log(table.id), table.version)
    batch.add("DEL", keys.log(table.id))
    batch.add("DEL", keys.state(table.id))
    _reindex(batch, table, table, None)


def _reindex(batch: Batch, table: Table, before: Table | None, after: Table | None) -> None:
    shard, entry = keys.shard_of(table.id), indexes.entry(table)
    left = indexes.holding(before) if before else set()
    joined = indexes.holding(after) if after else set()
    for index in left - joined:
        batch.add("ZREM", keys.in_shard(shard, index), entry)
    for index in joined - left:
        batch.add("ZADD", keys.in_shard(shard, index), 0, entry)
    batch.wake(keys.game_channel(table.id))
    if before:
        done, _ = due.next_work(before)
        batch.add("ZREM", done.key, done.member)
    if after:
        work, at = due.next_work(after)
        batch.add("ZADD", work.key, at, work.member)
        if at <= after.updated_at:
            batch.wake(keys.WORK_CHANNEL)
        if player := indexes.awaited_player(after):
            batch.wake(keys.player_channel(player))


def _table(state: bytes | None) -> Table | None:
    return None if state is None else unpack(state, Table)
