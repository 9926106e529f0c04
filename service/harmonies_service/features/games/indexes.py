"""Lists of games. Each shard keeps its part true in the commit, and a read merges the parts."""

from itertools import chain

from harmonies_service.features.games.records import Options, Status, StoredGame
from harmonies_service.storage import keys
from harmonies_service.storage.database import Command, Database
from harmonies_service.storage.keys import KeyKind

LOBBY = KeyKind("lobby:STATUS", "public games", backup=None)
POOL = KeyKind("pool:SEATS:SIDE:SPIRITS", "waiting games that matching may fill", backup=None)
PLAYER_GAMES = KeyKind("games:HASH", "a player's games", backup=None)
PLAYER_TURNS = KeyKind("turns:HASH", "the games that wait for a player's move", backup=None)
CURSOR_PATTERN = f"[0-9a-f]{{12}}-{keys.ID_PATTERN}"

Index = tuple[KeyKind, str]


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


def _fit_for_strangers(options: Options) -> bool:
    """A matched player has not chosen the table, so it must hold no trap and no other rules."""
    resigning_clock = options.turn_seconds and options.on_timeout == "resign"
    return options.mountain_scoring == "standard" and not (options.fixed_deal or resigning_clock)


async def newest(db: Database, index: Index, count: int, before: str | None = None) -> list[str]:
    members = await _merged(db, index, count, (f"({before}" if before else "+", "-", "REV"))
    return members[::-1][:count]


async def oldest(db: Database, index: Index, count: int) -> list[str]:
    return (await _merged(db, index, count, ("-", "+")))[:count]


async def _merged(db: Database, index: Index, count: int, span: Command) -> list[str]:
    kind, name = index
    parts = await db.call_each(
        [("ZRANGE", kind.in_shard(s, name), *span, "BYLEX", "LIMIT", 0, count) for s in keys.SHARDS]
    )
    return sorted(member.decode() for member in chain.from_iterable(parts))
