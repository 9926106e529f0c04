"""Looking at games, one or a page of them."""

from msgspec import Struct

from harmonies_service.clock import now_ms
from harmonies_service.games.access import Caller, Visit, admit, lacking, member_of
from harmonies_service.games.context import Context
from harmonies_service.store import indexes, tables
from harmonies_service.store.records import Event, Status, Table


class Page(Struct, frozen=True):
    tables: list[Table]
    next_cursor: str | None


async def visit(context: Context, game_id: str, caller: Caller) -> Visit:
    return await admit(context, await tables.read(context.db, game_id), caller)


async def visit_with_events(
    context: Context, game_id: str, caller: Caller, after: int = 0, limit: int | None = None
) -> tuple[Visit, list[Event]]:
    table, events = await tables.read_with_events(context.db, game_id, after, limit)
    return await admit(context, table, caller), events


async def lobby(context: Context, status: Status | None, cursor: str | None, limit: int) -> Page:
    return await _page(context, indexes.lobby(status), cursor, limit)


async def require_player(context: Context, caller: Caller) -> bytes:
    member = await member_of(context, caller)
    if member is None:
        raise lacking(caller, "a player token")
    return member.digest


async def games_of(
    context: Context, player: bytes, my_turn: bool, cursor: str | None, limit: int
) -> Page:
    return await _page(context, indexes.player_games(player, my_turn=my_turn), cursor, limit)


async def _page(context: Context, index: str, cursor: str | None, limit: int) -> Page:
    entries = await indexes.newest(context.db, index, limit + 1, cursor)
    found = await tables.read_many(context.db, [indexes.game_id_of(e) for e in entries[:limit]])
    now = now_ms()
    # A game can expire, or leave the index, between the two reads.
    current = [t for t in found if t.expires_at > now and index in indexes.holding(t)]
    return Page(current, entries[limit - 1] if len(entries) > limit else None)
