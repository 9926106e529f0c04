"""Reading and writing games: the state, the log, and the index entries and timer that follow."""

import logging
import random
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeVar

from harmonies_service.context import Context
from harmonies_service.features.games.events import GameChanged, GameErased
from harmonies_service.features.games.model.event_log import Event, pack_event, unpack_event
from harmonies_service.features.games.model.game import GAME_FORMAT, StoredGame
from harmonies_service.features.games.model.timers import Timer, timer, warning
from harmonies_service.features.games.storage import indexes
from harmonies_service.jobs import due
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import capacity, keys, receipts
from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.errors import Unreadable, damaged
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch, transact

log = logging.getLogger(__name__)

_Value = TypeVar("_Value")

STATE = KeyKind("game:GAME", "a game's state")
LOG = KeyKind("log:GAME", "a game's events, which are backed up with its state")
MOST_CACHED = 2000  # about 15 MB

_LONGEST_PUSH = 1000  # Lua passes a command at most 8,000 arguments.
# A damaged log looks like a race that is lost every time.
_SUSPECT_LOG_AFTER = 3
_READ_WITH_EVENTS = Script(
    "return {redis.call('GET', KEYS[1]), redis.call('LRANGE', KEYS[2], ARGV[1], ARGV[2])}",
    writes=False,
)
# The games in play that this process last read or wrote, with their bytes. It saves a read the
# decoding, and a move a round trip. Whoever uses one has Redis confirm it, so a write may be noted
# without landing. Requests share these games, so only a copy may be changed.
_state_cache: dict[str, tuple[bytes, StoredGame]] = {}


def game_channel(game_id: str) -> str:
    return keys.channel("game", game_id)


def player_channel(key: bytes) -> str:
    return keys.channel("player", key.hex())


async def read(db: Database, game_id: str) -> StoredGame | None:
    return _opened(game_id, await db.call("GET", STATE(game_id)))


async def load(db: Database, batch: Batch, game_id: str) -> StoredGame | None:
    """Read a game. The batch lands only if it stays as it is."""
    if batch.attempt == _SUSPECT_LOG_AFTER:
        await _check_log(db, game_id)
    batch.guard(STATE(game_id), state := await db.call("GET", STATE(game_id)))
    return _opened(game_id, state)


def presume(batch: Batch, game_id: str) -> StoredGame | None:
    """As `load`, but the game as this process last saw it, if it did."""
    if cached := _state_cache.get(game_id):
        batch.guard(STATE(game_id), cached[0])
    return cached[1] if cached else None


async def update(
    db: Database, game_id: str, decide: Callable[[StoredGame | None, Batch], Awaitable[_Value]]
) -> _Value:
    """`transact` on a game, without a receipt. `access.act` has one, for a request's retry."""

    async def load_and_decide(batch: Batch) -> _Value:
        return await decide(await load(db, batch, game_id), batch)

    return await transact(db, keys.shard_of(game_id), load_and_decide)


def alive(context: Context, game: StoredGame | None) -> StoredGame:
    """A game counts as gone once it expires, even before a worker has erased it."""
    if game is None or game.expires_at <= context.clock.now():
        raise no_such_game()
    return game


def no_such_game(kind: type[Refusal] = Refusal) -> Refusal:
    """One answer for an absent game and a private one, so that neither gives itself away."""
    return kind(Code.NOT_FOUND, "No such game. It may have expired, or need one of its tokens.")


async def read_with_events(
    db: Database, game_id: str, after: int, limit: int
) -> tuple[StoredGame | None, list[Event]]:
    """A game and up to `limit` of the events that follow version `after`, as of one moment."""
    state, entries = await read_bytes(db, game_id, after, after + limit - 1)
    game = _opened(game_id, state)
    if game and len(entries) != min(max(game.version - after, 0), limit):
        raise damaged()
    return game, [unpack_event(entry, version) for version, entry in enumerate(entries, after + 1)]


async def read_bytes(
    db: Database, game_id: str, first: int = 0, last: int = -1
) -> tuple[bytes | None, list[bytes]]:
    state, entries = await db.run(_READ_WITH_EVENTS, [STATE(game_id), LOG(game_id)], (first, last))
    return state, entries


async def read_many(db: Database, game_ids: Sequence[str]) -> list[StoredGame]:
    """Those of the games that exist and can be read: a damaged one must not break a list."""
    found = []
    # MGET, unlike GET, answers nothing rather than an error for a key of another type.
    states = await db.call_each([("MGET", STATE(game_id)) for game_id in game_ids])
    for game_id, (state,) in zip(game_ids, states, strict=True):
        try:
            if game := _opened(game_id, state):
                found.append(game)
        except Unreadable as error:
            log.error("game left out of a list: %s", error, extra={"game": game_id})
    return found


async def read_listed(db: Database, entries: Iterable[str]) -> list[StoredGame]:
    """`read_many`, for the entries of an index."""
    return await read_many(db, [indexes.game_id_of(entry) for entry in entries])


async def write(
    context: Context,
    batch: Batch,
    before: StoredGame | None,
    game: StoredGame,
    events: Sequence[Event],
) -> None:
    """Add a change of a game to the batch, which then lands only if `before` is still current."""
    entries = [pack_event(events[0], random.randbytes(6)), *map(pack_event, events[1:])]
    game.last_entry = entries[-1]
    await append(context, batch, before, game, entries)
    if not before:
        capacity.count(batch, game.owner, capacity.GAME_BYTES)


async def append(
    context: Context,
    batch: Batch,
    before: StoredGame | None,
    game: StoredGame,
    entries: Sequence[bytes],
) -> None:
    its_log = LOG(game.id)
    if before:
        require_unchanged(batch, before)
    else:
        batch.check(0, "LLEN", its_log)
    for start in range(0, len(entries), _LONGEST_PUSH):
        batch.writes.append(("RPUSH", its_log, *entries[start : start + _LONGEST_PUSH]))
    _note(batch.put(STATE(game.id), GAME_FORMAT, game, compress=game.over), game)
    if entries:  # Unlike a revision, an entry is still there after later moves.
        batch.proof = (entries[0], "LINDEX", its_log, str(before.version if before else 0))
    batch.wake(game_channel(game.id))
    if not before or before.since != game.since:
        await reindex(context, batch, before, game)
    elif before.version == before.since:
        indexes.begin_moving(batch, before)


def amend(batch: Batch, game: StoredGame) -> None:
    """Store a change that nobody is shown and nothing follows from, so that it needs no event."""
    _note(batch.put(STATE(game.id), GAME_FORMAT, game, compress=game.over), game)


def require_unchanged(batch: Batch, game: StoredGame) -> None:
    """Land only if the log ends where this state does."""
    if game.last_entry:
        batch.check(
            game.last_entry, "LRANGE", LOG(game.id), str(game.version - 1), str(game.version)
        )
    else:
        batch.check(game.version, "LLEN", LOG(game.id))


async def erase(context: Context, batch: Batch, game: StoredGame) -> None:
    require_unchanged(batch, game)
    batch.add("DEL", STATE(game.id))
    batch.add("DEL", LOG(game.id))
    batch.add("DEL", receipts.PLAIN(game.id))
    batch.proof, batch.frees_memory = (0, "EXISTS", STATE(game.id)), True
    batch.wake(game_channel(game.id))
    capacity.count(batch, game.owner, -capacity.GAME_BYTES)
    await reindex(context, batch, game, None)
    await context.announce(GameErased(batch, game))


async def reindex(
    context: Context, batch: Batch, before: StoredGame | None, after: StoredGame | None
) -> None:
    """Bring all that follows from a game's state from `before` to `after`."""
    indexes.update(batch, before, after)
    old, new = (
        [timer(game), *filter(None, [warning(game)])] if game else [] for game in (before, after)
    )
    for job, _ in [planned for planned in old if planned not in new]:
        assert before
        due.cancel(batch, job, before.owner)
    if after:
        for job, at in [planned for planned in new if planned not in old]:
            # An extended clock does not give again a warning whose time has passed.
            if isinstance(job, Timer) or at > after.updated_at:
                due.schedule(batch, job, after.owner, at, after.updated_at)
        if player := after.awaited_player:
            batch.wake(player_channel(player))
    await context.announce(GameChanged(batch, before, after))


async def _check_log(db: Database, game_id: str) -> None:
    """Raise Unreadable if the log does not end where the state does, so that no commit can land."""
    state, last = await read_bytes(db, game_id, -1)
    if not (game := _opened(game_id, state)):
        if last:
            raise damaged()
        return
    again, _ = await read_with_events(db, game_id, game.version - 1, 2)
    if again == game and game.last_entry not in (b"", *last):
        raise damaged()


def _opened(game_id: str, state: bytes | None) -> StoredGame | None:
    if state is None:
        return None
    if (cached := _state_cache.get(game_id)) and cached[0] == state:
        return cached[1]
    _state_cache.pop(game_id, None)
    _note(state, game := GAME_FORMAT.unpack(state))
    return game


def _note(state: bytes, game: StoredGame) -> None:
    if game.status != "playing":
        _state_cache.pop(game.id, None)
        return
    if len(_state_cache) >= MOST_CACHED and game.id not in _state_cache:
        _state_cache.clear()
    _state_cache[game.id] = (state, game)
