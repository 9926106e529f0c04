"""Reading and writing games: the state, the log, and the index entries and job that follow."""

import logging
import secrets
from collections.abc import Sequence
from copy import copy
from typing import Annotated

from msgspec import Meta

from harmonies_service.features.games.model.event_log import (
    Event,
    pack_event,
    packed_time,
    unpack_event,
)
from harmonies_service.features.games.model.game import GAME_FORMAT, StoredGame
from harmonies_service.features.games.model.timers import next_job, warning
from harmonies_service.features.games.storage import indexes, state_cache
from harmonies_service.features.lobby import pools
from harmonies_service.jobs import due
from harmonies_service.storage import accounts, capacity, keys, receipts
from harmonies_service.storage.backup import Backup, Fate, Line
from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.errors import Unreadable, damaged
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch, Conflict

log = logging.getLogger(__name__)

# Other features' keys of a game. They go with the game or, if it is archived, with its archive.
ATTACHMENTS: list[KeyKind] = []

_LONGEST_PUSH = 1000  # Lua passes a command at most 8,000 arguments.
_READ_WITH_EVENTS = Script(
    "return {redis.call('GET', KEYS[1]), redis.call('LRANGE', KEYS[2], ARGV[1], ARGV[2])}",
    writes=False,
)


def game_channel(game_id: str) -> str:
    return keys.channel("game", game_id)


def player_channel(digest: bytes) -> str:
    return keys.channel("player", digest.hex())


async def read(db: Database, game_id: str) -> StoredGame | None:
    return await _opened(db, game_id, await db.call("GET", STATE(game_id)))


def presume(batch: Batch, game_id: str) -> StoredGame | None:
    """The game as this process last saw it, if it did. The batch lands only if it is still so."""
    if known := state_cache.get(game_id):
        batch.require("GET", STATE(game_id), known.state)
    return known.game if known else None


async def read_with_events(
    db: Database, game_id: str, after: int, limit: int
) -> tuple[StoredGame | None, list[Event]]:
    """A game and up to `limit` of the events that follow version `after`, as of one moment."""
    state, entries = await _read_bytes(db, game_id, after, after + limit - 1)
    game = await _opened(db, game_id, state)
    if game and len(entries) != min(max(game.version - after, 0), limit):
        raise damaged()
    return game, [unpack_event(entry, version) for version, entry in enumerate(entries, after + 1)]


async def read_many(db: Database, game_ids: Sequence[str]) -> list[StoredGame]:
    """Those of the games that exist and can be read: a damaged one must not break a list."""
    found = []
    # MGET, unlike GET, answers nothing rather than an error for a key of another type.
    states = await db.call_each([("MGET", STATE(game_id)) for game_id in game_ids])
    for game_id, (state,) in zip(game_ids, states, strict=True):
        try:
            if game := await _opened(db, game_id, state):
                found.append(game)
        except Unreadable as error:
            log.error("game left out of a list: %s", error, extra={"game": game_id})
    return found


async def check_log(db: Database, game_id: str) -> None:
    """Raise Unreadable if the log does not end where the state does, so that no commit can land."""
    if game := await read(db, game_id):
        again, last = await read_with_events(db, game_id, game.version - 1, 2)
        if again == game and last[0].at != game.updated_at:
            raise damaged()
    elif (stored := await _read_bytes(db, game_id, 0, 0))[1] and not stored[0]:
        raise damaged()


def write(
    batch: Batch,
    before: StoredGame | None,
    game: StoredGame,
    events: Sequence[Event],
    *,
    guard: bool = True,
) -> None:
    """Add a change of a game to the batch, which then lands only if `before` is still current."""
    entries = [pack_event(events[0], secrets.token_bytes(6)), *map(pack_event, events[1:])]
    _append(batch, before, game, entries, guard=guard)
    if not before:
        capacity.count(batch, game.owner, capacity.GAME_BYTES)


def require_unchanged(batch: Batch, game: StoredGame) -> None:
    _guard(batch, game.id, game, b"no entry")


def erase(batch: Batch, game: StoredGame) -> None:
    _guard(batch, game.id, game, b"")
    for kind in (LOG, STATE, receipts.PLAIN):
        batch.add("DEL", kind(game.id))
    if not game.is_for_archive:
        for kind in ATTACHMENTS:
            batch.add("DEL", kind(game.id))
    _reindex(batch, game, game, None)
    capacity.count(batch, game.owner, -capacity.GAME_BYTES)
    batch.frees_memory = True


def _append(
    batch: Batch,
    before: StoredGame | None,
    game: StoredGame,
    entries: Sequence[bytes],
    *,
    guard: bool,
) -> None:
    if guard:
        _guard(batch, game.id, before, entries[0])
    state = GAME_FORMAT.pack(game, compress=game.over)
    for start in range(0, len(entries), _LONGEST_PUSH):
        batch.add("RPUSH", LOG(game.id), *entries[start : start + _LONGEST_PUSH])
    batch.add("SET", STATE(game.id), state)
    _reindex(batch, game, before, game)
    state_cache.note(state, copy(game))


def _guard(batch: Batch, game_id: str, before: StoredGame | None, first_entry: bytes) -> None:
    length, last_time = (before.version, packed_time(before.updated_at)) if before else (0, b"")
    batch.require_log(LOG(game_id), length, last_time, first_entry)


def _reindex(
    batch: Batch, game: StoredGame, before: StoredGame | None, after: StoredGame | None
) -> None:
    indexes.update(batch, before, after)
    pools.update(batch, before, after)
    batch.wake(game_channel(game.id))
    if (old := warning(before)) != (new := warning(after)):
        if old:
            due.cancel(batch, old[0], game.owner)
        if new:
            due.schedule(batch, new[0], game.owner, new[1], game.updated_at)
    if before:
        due.cancel(batch, next_job(before)[0], before.owner)
    if after:
        job, at = next_job(after)
        due.schedule(batch, job, after.owner, at, after.updated_at)
        if player := after.awaited_player:
            batch.wake(player_channel(player))


async def _read_bytes(
    db: Database, game_id: str, first: int = 0, last: int = -1
) -> tuple[bytes | None, list[bytes]]:
    state, entries = await db.run(_READ_WITH_EVENTS, [STATE(game_id), LOG(game_id)], (first, last))
    return state, entries


async def _opened(db: Database, game_id: str, state: bytes | None) -> StoredGame | None:
    if state is None:
        return None
    if (known := state_cache.get(game_id)) and known.state == state:
        return known.game
    game = GAME_FORMAT.unpack(state)
    for holder in game.seats:
        if holder.player and not holder.player_id:  # Release 1.0 stored only the key.
            holder.player_id = await accounts.id_of(db, holder.player)
    state_cache.note(state, game)
    return game


class GameLine(Line, frozen=True, tag="game"):
    """A game in an export. Its index entries and its job are rebuilt from it."""

    id: Annotated[str, Meta(pattern=f"^{keys.ID_PATTERN}$")]
    state: bytes
    log: list[bytes]

    @property
    def key(self) -> str:
        return STATE(self.id)

    def verified(self) -> StoredGame:
        """The game, if all of it can be read and its state belongs to the end of its log."""
        game = GAME_FORMAT.unpack(self.state)
        times = [unpack_event(entry, version).at for version, entry in enumerate(self.log, 1)]
        if (game.id, game.version, [game.updated_at]) != (self.id, len(times), times[-1:]):
            raise damaged()
        return game


async def _take(db: Database, key: str) -> GameLine | None:
    game_id = key.rpartition(":")[2]
    state, entries = await _read_bytes(db, game_id)
    return GameLine(game_id, state or b"", entries) if state is not None or entries else None


async def _put(db: Database, line: GameLine) -> Fate:
    """Add the game, or the moves that Redis lacks."""
    while True:
        there = await _take(db, line.key)
        before, entries = (there.verified(), there.log) if there else (None, [])
        if entries[: len(line.log)] != line.log[: len(entries)]:
            return "different there"
        if len(entries) >= len(line.log):
            return "already there" if len(entries) == len(line.log) else "further on there"
        batch = Batch(keys.shard_of(line.id))
        _append(batch, before, line.verified(), line.log[len(entries) :], guard=True)
        try:
            await batch.commit(db)
        except Conflict:
            continue
        return "written"


async def _discard(db: Database, line: GameLine) -> None:
    await db.call("DEL", STATE(line.id), LOG(line.id))


_BACKUP = Backup("game", GameLine, _take, GameLine.verified, _put, _discard)
STATE = KeyKind("game:GAME", "a game's state", backup=_BACKUP)
LOG = KeyKind("log:GAME", "a game's events, which are backed up with its state", backup=None)
