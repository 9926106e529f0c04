"""Pages of games."""

from collections.abc import Callable

from harmonies_service.context import Context
from harmonies_service.features.games.access import seat_of
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play.updating import update
from harmonies_service.features.games.storage import indexes, store
from harmonies_service.features.games.wire import views
from harmonies_service.features.lobby.schemas import GamePage
from harmonies_service.http.caller import Caller, Member
from harmonies_service.storage.paging import filtered_page
from harmonies_service.storage.transaction import Batch


async def page(
    context: Context,
    caller: Caller,
    index: indexes.Index,
    cursor: str | None,
    limit: int,
    wanted: Callable[[StoredGame], bool],
) -> GamePage:
    async def entries_after(cursor: str | None, count: int) -> list[str]:
        return await indexes.newest(context.db, index, count, cursor)

    async def wanted_of(entries: list[str]) -> list[tuple[str, StoredGame]]:
        found = await store.read_many(context.db, [indexes.game_id_of(e) for e in entries])
        # A game can expire, or leave the index, between the two reads.
        return [
            (indexes.entry(game, index[0]), game)
            for game in found
            if game.expires_at > context.clock.now()
            and index in indexes.holding(game)
            and wanted(game)
        ]

    games, cursor = await filtered_page(entries_after, wanted_of, cursor, limit)
    return GamePage([views.summary(game, seat_of(caller, game)) for game in games], cursor)


async def by_last_change(context: Context, member: Member) -> indexes.Index:
    """The index of the player's games by their last change, which release 1.0 did not keep."""
    index, every = (indexes.PLAYER_UPDATES, member.key.hex()), indexes.player_games(member.key)
    total = await indexes.count(context.db, every) if member.key.hex() != member.id else 0

    async def add_entry(game: StoredGame | None, batch: Batch) -> None:
        if game:
            store.require_unchanged(batch, game)
            indexes.update(batch, None, game)

    if total and total > await indexes.count(context.db, index):
        for entry in await indexes.newest(context.db, every, total):
            await update(context, indexes.game_id_of(entry), add_entry)
    return index
