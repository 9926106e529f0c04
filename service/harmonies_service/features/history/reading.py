"""Looking into the archive."""

from itertools import zip_longest

from msgspec.structs import astuple

from harmonies_service.clock import to_datetime
from harmonies_service.context import Context
from harmonies_service.features.games.wire.schemas import GameOptions
from harmonies_service.features.history import packing, store
from harmonies_service.features.history.schemas import (
    HistoryGame,
    HistoryPage,
    HistorySeat,
    ListedRecord,
    RecordPage,
)
from harmonies_service.storage.fair_queue import turn


async def history(
    context: Context, key: bytes, cursor: str | None, limit: int, *, public_only: bool
) -> HistoryPage:
    before = bytes.fromhex(cursor) if cursor else None
    places = await store.newest(context.db, key, before, limit + 1, public_only=public_only)
    ids = [store.game_id_at(place) for place in places[:limit]]
    games = await store.read_many(context.db, ids, context.clock.now())
    return HistoryPage(
        [view(*game) for game in games.items()],
        places[limit - 1].hex() if len(places) > limit else None,
    )


async def records(context: Context, cursor: str | None, limit: int) -> RecordPage:
    listed, page = await store.records_after(context.db, int(cursor or 0), limit), []
    for game_id, _ in listed:
        async with turn("records"):  # Each is replayed for its result.
            for game in (
                await store.read_many(context.db, [game_id], context.clock.now())
            ).values():
                page.append(ListedRecord(*astuple(packing.record(game)), game_id))  # type: ignore[call-arg]
    return RecordPage(page, str(listed[-1][1]) if listed else cursor or "0")


def view(game_id: str, game: store.ArchivedGame) -> HistoryGame:
    seats = [
        HistorySeat(s.name, s.id, bool(s.level) or s.program, s.total, s.rank, change)
        for s, change in zip_longest(game.seats, game.rating_changes or ())
    ]
    options = GameOptions(*astuple(game.options))
    return HistoryGame(
        game_id, to_datetime(game.finished_at), options, game.reason, game.suns, seats
    )
