"""Pages of games."""

from harmonies_service.context import Context
from harmonies_service.features.games import indexes, store, views
from harmonies_service.features.games.access import seat_of
from harmonies_service.features.lobby.schemas import GamePage
from harmonies_service.http.caller import Caller


async def page(
    context: Context, caller: Caller, index: indexes.Index, cursor: str | None, limit: int
) -> GamePage:
    entries = await indexes.newest(context.db, index, limit + 1, cursor)
    found = await store.read_many(context.db, [indexes.game_id_of(e) for e in entries[:limit]])
    now = context.clock.now()
    # A game can expire, or leave the index, between the two reads.
    current = [game for game in found if game.expires_at > now and index in indexes.holding(game)]
    games = [views.summary(game, seat_of(caller, game)) for game in current]
    return GamePage(games, entries[limit - 1] if len(entries) > limit else None)
