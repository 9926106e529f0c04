"""Lists of games. Each shard keeps its part true in the commit, and a read merges the parts."""

import asyncio
from itertools import chain

from harmonies_service.features.games.records import Options, Status, StoredGame
from harmonies_service.storage import keys
from harmonies_service.storage.batch import Batch
from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.keys import KeyKind

LOBBY = KeyKind("lobby:STATUS", "public games", backup=None)
POOL = KeyKind("pool:SEATS:SIDE:SPIRITS", "waiting games that matching may fill", backup=None)
POOL_EXPIRY = KeyKind("pool-expiry:SEATS:SIDE:SPIRITS", "when a pool's games expire", backup=None)
PLAYER_GAMES = KeyKind("games:PLAYER", "a player's games", backup=None)
PLAYER_TURNS = KeyKind("turns:PLAYER", "the games that wait for a player's move", backup=None)
PLAYER_UPDATES = KeyKind("updates:PLAYER", "a player's games by their last change", backup=None)
HOSTED = KeyKind("hosted:PLAYER", "the games that a player created", backup=None)
CHALLENGES = KeyKind("challenges:PLAYER", "a player's games with an open challenge", backup=None)
CURSOR_PATTERN = f"[0-9a-f]{{12}}-{keys.ID_PATTERN}"

Index = tuple[KeyKind, str]

# Drops the tables that have expired, however far behind the workers are, and gives the oldest left.
_OLDEST_WAITING = Script("""
repeat
    local expired = redis.call('ZRANGE', KEYS[2], 0, ARGV[1], 'BYSCORE', 'LIMIT', 0, 1000)
    if #expired > 0 then
        for _, key in ipairs(KEYS) do redis.call('ZREM', key, unpack(expired)) end
    end
until #expired < 1000
return redis.call('ZRANGE', KEYS[1], 0, ARGV[2] - 1)
""")


def lobby(status: Status | None) -> Index:
    return LOBBY, status or "all"


def pool(players: int, side: str, spirits: bool) -> Index:
    return POOL, f"{players}:{side}:{int(spirits)}"


def player_games(key: bytes, *, my_turn: bool = False) -> Index:
    return PLAYER_TURNS if my_turn else PLAYER_GAMES, key.hex()


def challenges(key: bytes) -> Index:
    return CHALLENGES, key.hex()


def entry(game: StoredGame, kind: KeyKind = LOBBY) -> str:
    """A game's member in an index. Members sort by time, and one serves as a page's cursor."""
    return f"{game.updated_at if kind is PLAYER_UPDATES else game.created_at:012x}-{game.id}"


def game_id_of(member: str) -> str:
    return member.partition("-")[2]


def holding(game: StoredGame) -> set[Index]:
    """The indexes in which this game belongs."""
    players = [seat.player.hex() for seat in game.seats if seat.player]
    found = {(kind, player) for player in players for kind in (PLAYER_GAMES, PLAYER_UPDATES)}
    if player := game.awaited_player:
        found.add(player_games(player, my_turn=True))
    waiting = game.status == "waiting"
    challenging = waiting and any(game.seats[seat].player for seat in game.open_seats)
    if game.host_player:
        found.add((HOSTED, game.host_player.hex()))
        found.update([challenges(game.host_player)] * challenging)
    if game.options.visibility == "public":
        found |= {lobby(None), lobby(game.status)}
        if waiting and not challenging and _fit_for_strangers(game.options):
            found.add(pool(len(game.seats), game.options.side, game.options.spirits))
    return found


def update(batch: Batch, before: StoredGame | None, after: StoredGame | None) -> None:
    """Move a game from the indexes that held it before to those that hold it afterwards."""
    left, joined = (
        {(kind, name, entry(game, kind)) for kind, name in holding(game)} if game else set()
        for game in (before, after)
    )
    for kind, name, member in left - joined:
        for each in (POOL, POOL_EXPIRY) if kind is POOL else (kind,):
            batch.add("ZREM", each.in_shard(batch.shard, name), member)
    for kind, name, member in joined:
        if after and kind is POOL:
            batch.add("ZADD", POOL_EXPIRY.in_shard(batch.shard, name), after.expires_at, member)
        if (kind, name, member) not in left:
            batch.add("ZADD", kind.in_shard(batch.shard, name), 0, member)


def _fit_for_strangers(options: Options) -> bool:
    """A matched player has not chosen the table, so it must hold no trap and no other rules."""
    resigning_clock = options.turn_seconds and (
        options.on_timeout == "resign" or options.max_timeouts
    )
    return options.mountain_scoring == "standard" and not (options.fixed_deal or resigning_clock)


async def newest(db: Database, index: Index, count: int, before: str | None = None) -> list[str]:
    kind, name = index
    span = (f"({before}" if before else "+", "-", "BYLEX", "REV", "LIMIT", 0, count)
    parts = await db.call_each([("ZRANGE", kind.in_shard(s, name), *span) for s in keys.SHARDS])
    return _merged(parts)[::-1][:count]


async def count(db: Database, index: Index) -> int:
    return sum(await db.call_each([("ZCARD", index[0].in_shard(s, index[1])) for s in keys.SHARDS]))


async def oldest_waiting(db: Database, pool: Index, count: int, now: int) -> list[str]:
    sets = (
        [kind.in_shard(shard, pool[1]) for kind in (POOL, POOL_EXPIRY)] for shard in keys.SHARDS
    )
    parts = await asyncio.gather(*(db.run(_OLDEST_WAITING, both, (now, count)) for both in sets))
    return _merged(parts)[:count]


def _merged(parts: list[list[bytes]]) -> list[str]:
    return sorted(member.decode() for member in chain.from_iterable(parts))
