"""Lists of games. Each shard keeps its part true in the commit, and a read merges the parts."""

import asyncio
from itertools import chain

from harmonies_service.features.games.model.game import Status, StoredGame
from harmonies_service.storage import keys, merged
from harmonies_service.storage.database import Database
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

LOBBY = KeyKind("lobby:STATUS", "public games")
PLAYER_GAMES = KeyKind("games:PLAYER", "a player's games")
PLAYER_TURNS = KeyKind("turns:PLAYER", "the games that wait for a player's move")
PLAYER_UPDATES = KeyKind("updates:PLAYER", "a player's games by their last change")
HOSTED = KeyKind("hosted:PLAYER", "the games that a player created")
CHALLENGES = KeyKind("challenges:PLAYER", "a player's games with an open challenge")
# In place of a time, for a game in the middle of a turn. So its moves need not touch its entries,
# and a reader takes the time from the game.
_MID_TURN = "f" * 12

Index = tuple[KeyKind, str]


def lobby(status: Status | None) -> Index:
    return LOBBY, status or "all"


def player_games(key: bytes, *, my_turn: bool = False) -> Index:
    return PLAYER_TURNS if my_turn else PLAYER_GAMES, key.hex()


def challenges(key: bytes) -> Index:
    return CHALLENGES, key.hex()


def entry(game: StoredGame, kind: KeyKind = LOBBY) -> str:
    """A game's member in an index. Members sort by time, and one serves as a page's cursor."""
    return merged.entry(game.updated_at if kind is PLAYER_UPDATES else game.created_at, game.id)


def _stored_entry(game: StoredGame, kind: KeyKind) -> str:
    mid_turn = kind is PLAYER_UPDATES and game.version > game.since
    return f"{_MID_TURN}-{game.id}" if mid_turn else entry(game, kind)


game_id_of = merged.id_of


def time_of(member: str) -> int:
    return int(member.partition("-")[0], 16)


def holding(game: StoredGame) -> set[Index]:
    """The indexes in which this game belongs."""
    players = [seat.player.hex() for seat in game.seats if seat.player]
    found = {(kind, player) for player in players for kind in (PLAYER_GAMES, PLAYER_UPDATES)}
    if player := game.awaited_player:
        found.add(player_games(player, my_turn=True))
    if game.host_player:
        found.add((HOSTED, game.host_player.hex()))
        found.update([challenges(game.host_player)] * game.is_challenge)
    if game.is_public:
        found |= {lobby(None), lobby(game.status)}
    return found


def update(batch: Batch, before: StoredGame | None, after: StoredGame | None) -> None:
    """Move a game from the indexes that held it before to those that hold it afterwards."""
    left, joined = (
        {(kind, name, _stored_entry(game, kind)) for kind, name in holding(game)} if game else set()
        for game in (before, after)
    )
    for kind, name, member in left - joined:
        batch.add("ZREM", kind.in_shard(batch.shard, name), member)
    for kind, name, member in joined - left:
        batch.add("ZADD", kind.in_shard(batch.shard, name), 0, member)


def begin_moving(batch: Batch, game: StoredGame) -> None:
    """The first move of a turn is made in this game."""
    for player in {seat.player.hex() for seat in game.seats if seat.player}:
        key = PLAYER_UPDATES.in_shard(batch.shard, player)
        batch.writes.append(("ZREM", key, entry(game, PLAYER_UPDATES)))
        batch.writes.append(("ZADD", key, "0", f"{_MID_TURN}-{game.id}"))


async def newest(db: Database, index: Index, count: int, before: str | None = None) -> list[str]:
    found = await merged.newest(db, *index, count, min(before or _MID_TURN, _MID_TURN))
    return [member.decode() for member in found]


async def some(db: Database, index: Index, from_each_shard: int) -> list[str]:
    """The last entries of each shard's part, as they are stored."""
    kind, name = index
    span = (0, from_each_shard - 1, "REV")
    parts = await db.call_each([("ZRANGE", kind.in_shard(s, name), *span) for s in keys.SHARDS])
    return [member.decode() for member in chain.from_iterable(parts)]


async def drop(db: Database, index: Index, entries: list[str]) -> None:
    kind, name = index
    shards = [keys.shard_of(game_id_of(member)) for member in entries]
    await db.call_each(
        [("ZREM", kind.in_shard(s, name), e) for s, e in zip(shards, entries, strict=True)]
    )


async def mid_turn(db: Database, index: Index) -> list[str]:
    """The ids of the games whose entries do not have the time of their last change."""
    span = (f"[{_MID_TURN}", "+", "BYLEX")
    parts = await db.call_each(
        [("ZRANGE", index[0].in_shard(s, index[1]), *span) for s in keys.SHARDS]
    )
    return [game_id_of(member.decode()) for member in chain.from_iterable(parts)]


async def shared(db: Database, one: bytes, other: bytes) -> list[str]:
    """The entries of the games that both players have."""
    pairs = [[PLAYER_GAMES.in_shard(s, key.hex()) for key in (one, other)] for s in keys.SHARDS]
    parts = await asyncio.gather(*(db.call("ZINTER", 2, *pair) for pair in pairs))
    return [member.decode() for member in chain.from_iterable(parts)]


async def count(db: Database, index: Index) -> int:
    return sum(await db.call_each([("ZCARD", index[0].in_shard(s, index[1])) for s in keys.SHARDS]))
