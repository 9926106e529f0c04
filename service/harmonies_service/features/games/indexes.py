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
POOL_EXPIRY = KeyKind("pool-expiry:SEATS:SIDE:SPIRITS", "when those expire", backup=None)
PLAYER_GAMES = KeyKind("games:HASH", "a player's games", backup=None)
PLAYER_TURNS = KeyKind("turns:HASH", "the games that wait for a player's move", backup=None)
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


def player_games(digest: bytes, *, my_turn: bool = False) -> Index:
    return PLAYER_TURNS if my_turn else PLAYER_GAMES, digest.hex()


def entry(game: StoredGame) -> str:
    """A game's member in every index. Members sort by age, and one serves as a page's cursor."""
    return f"{game.created_at:012x}-{game.id}"


def game_id_of(member: str) -> str:
    return member.partition("-")[2]


def awaited_player(game: StoredGame) -> bytes | None:
    seat = game.person_to_move
    return None if seat is None else game.seats[seat].player


def holding(game: StoredGame) -> set[Index]:
    """The indexes in which this game belongs."""
    found = {player_games(seat.player) for seat in game.seats if seat.player}
    if player := awaited_player(game):
        found.add(player_games(player, my_turn=True))
    if game.options.visibility == "public":
        found |= {lobby(None), lobby(game.status)}
        if game.status == "waiting" and _fit_for_strangers(game.options):
            found.add(pool(len(game.seats), game.options.side, game.options.spirits))
    return found


def update(
    batch: Batch, game: StoredGame, before: StoredGame | None, after: StoredGame | None
) -> None:
    """Move the game from the indexes that held it before to those that hold it afterwards."""
    left, joined = (holding(state) if state else set() for state in (before, after))
    for kind, name in left - joined:
        for each in (POOL, POOL_EXPIRY) if kind is POOL else (kind,):
            batch.add("ZREM", each.in_shard(batch.shard, name), entry(game))
    for kind, name in joined:
        if kind is POOL:
            batch.add("ZADD", POOL_EXPIRY.in_shard(batch.shard, name), game.expires_at, entry(game))
        if (kind, name) not in left:
            batch.add("ZADD", kind.in_shard(batch.shard, name), 0, entry(game))


def _fit_for_strangers(options: Options) -> bool:
    """A matched player has not chosen the table, so it must hold no trap and no other rules."""
    resigning_clock = options.turn_seconds and options.on_timeout == "resign"
    return options.mountain_scoring == "standard" and not (options.fixed_deal or resigning_clock)


async def newest(db: Database, index: Index, count: int, before: str | None = None) -> list[str]:
    kind, name = index
    span = (f"({before}" if before else "+", "-", "BYLEX", "REV", "LIMIT", 0, count)
    parts = await db.call_each([("ZRANGE", kind.in_shard(s, name), *span) for s in keys.SHARDS])
    return _merged(parts)[::-1][:count]


async def oldest_waiting(db: Database, pool: Index, count: int, now: int) -> list[str]:
    sets = (
        [kind.in_shard(shard, pool[1]) for kind in (POOL, POOL_EXPIRY)] for shard in keys.SHARDS
    )
    parts = await asyncio.gather(*(db.run(_OLDEST_WAITING, both, (now, count)) for both in sets))
    return _merged(parts)[:count]


def _merged(parts: list[list[bytes]]) -> list[str]:
    return sorted(member.decode() for member in chain.from_iterable(parts))
