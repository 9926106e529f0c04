"""Lists of games. Each shard keeps its part true in the commit, and a read merges the parts."""

from itertools import chain

from harmonies_service.store import keys
from harmonies_service.store.database import Command, Database
from harmonies_service.store.records import Options, Status, Table

CURSOR_PATTERN = f"[0-9a-f]{{12}}-{keys.GAME_ID_PATTERN}"


def lobby(status: Status | None) -> str:
    return f"lobby:{status or 'all'}"


def pool(players: int, side: str, spirits: bool) -> str:
    return f"pool:{players}:{side}:{int(spirits)}"


def player_games(digest: bytes, *, my_turn: bool = False) -> str:
    return f"{'turns' if my_turn else 'games'}:{digest.hex()}"


def entry(table: Table) -> str:
    """A game's member in every index. Members sort by age, and one serves as a page's cursor."""
    return f"{table.created_at:012x}-{table.id}"


def game_id_of(member: str) -> str:
    return member.partition("-")[2]


def awaited_player(table: Table) -> bytes | None:
    seat = table.person_to_move
    return None if seat is None else table.seats[seat].player


def holding(table: Table) -> set[str]:
    """The indexes in which this game belongs."""
    names = {player_games(seat.player) for seat in table.seats if seat.player}
    if player := awaited_player(table):
        names.add(player_games(player, my_turn=True))
    if table.options.visibility == "public":
        names |= {lobby(None), lobby(table.status)}
        if table.status == "waiting" and _fit_for_strangers(table.options):
            names.add(pool(len(table.seats), table.options.side, table.options.spirits))
    return names


def _fit_for_strangers(options: Options) -> bool:
    """A matched player has not chosen the table, so it must hold no trap and no other rules."""
    resigning_clock = options.turn_seconds and options.on_timeout == "resign"
    return options.mountain_scoring == "standard" and not (options.fixed_deal or resigning_clock)


async def newest(db: Database, index: str, count: int, before: str | None = None) -> list[str]:
    members = await _merged(db, index, count, (f"({before}" if before else "+", "-", "REV"))
    return members[::-1][:count]


async def oldest(db: Database, index: str, count: int) -> list[str]:
    return (await _merged(db, index, count, ("-", "+")))[:count]


async def _merged(db: Database, index: str, count: int, span: Command) -> list[str]:
    parts = await db.call_each(
        [
            ("ZRANGE", keys.in_shard(shard, index), *span, "BYLEX", "LIMIT", 0, count)
            for shard in keys.SHARDS
        ]
    )
    return sorted(member.decode() for member in chain.from_iterable(parts))
