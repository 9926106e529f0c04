"""Reading and writing games: the state, the log, and the index and due entries that follow."""

import logging
import secrets
from collections.abc import Sequence

from harmonies_service.store import due, indexes, keys
from harmonies_service.store.batch import Batch
from harmonies_service.store.codec import damaged, pack, unpack
from harmonies_service.store.database import Database, Script
from harmonies_service.store.errors import Unreadable
from harmonies_service.store.event_codec import pack_event, packed_time, unpack_event
from harmonies_service.store.records import Event, Table

log = logging.getLogger(__name__)

_LONGEST_PUSH = 1000  # Lua passes a command at most 8,000 arguments.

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
    state, entries = await read_stored(db, game_id, after, after + limit - 1 if limit else -1)
    table = _table(state)
    if table:
        written = max(table.version - after, 0)
        if len(entries) != min(written, limit or written):
            raise damaged()
    return table, [unpack_event(entry, version) for version, entry in enumerate(entries, after + 1)]


async def read_stored(
    db: Database, game_id: str, first: int = 0, last: int = -1
) -> tuple[bytes | None, list[bytes]]:
    """The state and a span of the log, as bytes."""
    names = [keys.state(game_id), keys.log(game_id)]
    state, entries = await db.run(_READ_WITH_EVENTS, names, (first, last))
    return state, entries


async def check_log(db: Database, game_id: str) -> None:
    """Raise Unreadable if the log disagrees with the state, so that every commit would conflict."""
    state, log = await read_stored(db, game_id)
    if state is not None or log:
        verified(state or b"", log)


def verified(state: bytes, log: Sequence[bytes]) -> Table:
    """The game, if all of it can be read and its state belongs to the end of its log."""
    table = unpack(state, Table)
    for version, entry in enumerate(log, 1):
        unpack_event(entry, version)
    if not log or table.version != len(log) or packed_time(table.updated_at) not in log[-1]:
        raise damaged()
    return table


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
        _guard(batch, table.id, before, entries[0])
    batch.add("RPUSH", keys.log(table.id), *entries)
    batch.add("SET", keys.state(table.id), pack(table, compress=table.over))
    _reindex(batch, table, before, table)


def restore(batch: Batch, before: Table | None, table: Table, entries: Sequence[bytes]) -> None:
    """Add a game as another store kept it. `entries` is its log from where `before` ends."""
    _guard(batch, table.id, before, entries[0])
    for start in range(0, len(entries), _LONGEST_PUSH):
        batch.add("RPUSH", keys.log(table.id), *entries[start : start + _LONGEST_PUSH])
    batch.add("SET", keys.state(table.id), pack(table, compress=table.over))
    _reindex(batch, table, before, table)


def erase(batch: Batch, table: Table) -> None:
    _guard(batch, table.id, table, b"")
    batch.add("DEL", keys.log(table.id))
    batch.add("DEL", keys.state(table.id))
    _reindex(batch, table, table, None)


def _guard(batch: Batch, game_id: str, before: Table | None, first_entry: bytes) -> None:
    length, last_time = (before.version, packed_time(before.updated_at)) if before else (0, b"")
    batch.require_log(keys.log(game_id), length, last_time, first_entry)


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
