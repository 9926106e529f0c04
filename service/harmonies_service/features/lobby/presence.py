"""Who is still there at a table that waits to be matched.

Someone is there for a while after they sit down, and after each request about the game. A lasting
player is also there after any request from a device that has seen the table, such as for the feed.
At a table that matching opened only a program is: a person who does something else has walked away.
"""

from contextlib import suppress

from harmonies_service.accounts.events import DeviceActive, DeviceRevoked
from harmonies_service.context import Context
from harmonies_service.features.games.events import SeatVisited
from harmonies_service.features.games.model.game import MATCH, StoredGame
from harmonies_service.features.games.storage import store
from harmonies_service.features.lobby import pools
from harmonies_service.features.lobby.pools import HERE
from harmonies_service.storage import keys
from harmonies_service.storage.database import Script
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch, Conflict

WAITS_AT = KeyKind("waits-at:HASH", "the tables at which a token waits to be matched")
_REMEMBER = Script("redis.call('SADD', KEYS[1], ARGV[1]) redis.call('PEXPIRE', KEYS[1], ARGV[2])")


async def visit(context: Context, visited: SeatVisited) -> None:
    if _matters(game := visited.game):
        await _mark(context, game, visited.seat)
        if visited.member and _any_request_counts(game, visited.seat):
            key, kept = WAITS_AT(visited.member.digest.hex()), context.settings.waiting_ttl
            await context.db.run(_REMEMBER, [key], (game.id, max(round(kept * 1000), 1)))


async def absent_seats(context: Context, game: StoredGame) -> list[int]:
    long_ago = context.clock.now() - context.settings.presence_seconds * 1000
    seats = [
        n for n, s in enumerate(game.seats) if s.kind == "player" and s.ticket.since <= long_ago
    ]
    if not seats or not _matters(game):
        return []
    marks = await context.db.call("MGET", *(HERE(game.id, seat) for seat in seats))
    return [seat for seat, mark in zip(seats, marks, strict=True) if mark is None]


async def is_deserted(context: Context, game: StoredGame) -> bool:
    """Whether matching opened this table, and all who sit at it have gone."""
    if game.source != MATCH or game.status != "waiting":
        return False
    return len(await absent_seats(context, game)) + len(game.open_seats) == len(game.seats)


async def visit_all(context: Context, active: DeviceActive) -> None:
    member = active.member
    if not (found := await context.db.call("SRANDMEMBER", WAITS_AT(member.digest.hex()), 20)):
        return
    game_ids = [game_id.decode() for game_id in found]
    for game in await store.read_many(context.db, game_ids):
        players = [holder.player for holder in game.seats]
        seat = players.index(member.key) if member.key in players else None
        if seat is not None and _matters(game) and _any_request_counts(game, seat):
            await _mark(context, game, seat)
            game_ids.remove(game.id)
    if game_ids:
        await context.db.call("SREM", WAITS_AT(member.digest.hex()), *game_ids)


async def forget_device(context: Context, revoked: DeviceRevoked) -> None:
    revoked.batch.add("DEL", WAITS_AT(revoked.digest.hex()))


def _matters(game: StoredGame) -> bool:
    return bool((pool := pools.pool_of(game)) and not pool.terms.long_clock)


def _any_request_counts(game: StoredGame, seat: int) -> bool:
    return game.source != MATCH or game.seats[seat].program


async def _mark(context: Context, game: StoredGame, seat: int) -> None:
    batch, pool = Batch(keys.shard_of(game.id)), pools.pool_of(game)
    assert pool
    store.require_unchanged(batch, game)
    batch.add("SET", HERE(game.id, seat), "", "PX", context.settings.presence_ms)
    pools.add(batch, game, pool, context.clock.now())
    with suppress(Conflict):  # The change wakes whoever waits, and they come by again.
        await batch.commit(context.db, confirmed=False)
