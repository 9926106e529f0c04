"""Pages of games."""

from collections.abc import Awaitable, Callable

from harmonies_service.accounts.principal import Principal
from harmonies_service.context import Context
from harmonies_service.features.games.access import seat_of
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.storage import indexes, store
from harmonies_service.features.games.wire import views
from harmonies_service.features.lobby.schemas import GamePage
from harmonies_service.storage import fair_queue
from harmonies_service.storage.paging import filtered_page


async def page(
    context: Context,
    actor: Principal,
    index: indexes.Index,
    cursor: str | None,
    limit: int,
    wanted: Callable[[StoredGame], Awaitable[bool]],
) -> GamePage:
    async def entries_after(cursor: str | None, count: int) -> list[str]:
        under_way = []
        if index[0] is indexes.PLAYER_UPDATES:
            under_way = await store.read_many(context.db, await indexes.mid_turn(context.db, index))
        entries = {indexes.entry(game, index[0]) for game in under_way}
        entries = {entry for entry in entries if cursor is None or entry < cursor}
        return sorted({*entries, *await indexes.newest(context.db, index, count, cursor)})[::-1][
            :count
        ]

    async def wanted_of(entries: list[str]) -> list[tuple[str, StoredGame]]:
        found = await store.read_listed(context.db, entries)
        # A game can expire, or leave the index, between the two reads.
        return [
            (indexes.entry(game, index[0]), game)
            for game in found
            if game.expires_at > context.clock.now()
            and index in indexes.holding(game)
            and await wanted(game)
        ]

    games, cursor = await filtered_page(entries_after, wanted_of, cursor, limit)
    return GamePage([views.summary(game, seat_of(actor, game)) for game in games], cursor)


async def first_filled_page(
    context: Context,
    actor: Principal,
    index: indexes.Index,
    cursor: str | None,
    limit: int,
    wanted: Callable[[StoredGame], Awaitable[bool]],
) -> GamePage:
    """As `page`, but it reads on past empty pages, taking turns with other long reads."""
    found = await page(context, actor, index, cursor, limit, wanted)
    while found.next_cursor and not found.games:
        async with fair_queue.turn(index[1]):
            found = await page(context, actor, index, found.next_cursor, limit, wanted)
    return found
