"""Looking into the archive."""

from itertools import zip_longest

from msgspec.structs import astuple

from harmonies_engine.levels import LEVEL_RATINGS
from harmonies_service.clock import to_datetime
from harmonies_service.context import Context
from harmonies_service.features.games.model.game import Origin
from harmonies_service.features.games.wire import views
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
    now = context.clock.now()
    games, cursor = await store.page(context.db, key, cursor, limit, now, public_only=public_only)
    return HistoryPage([view(*game) for game in games.items()], cursor)


async def records(
    context: Context, origin: Origin | None, cursor: str | None, limit: int
) -> RecordPage:
    """It reads on past games of another origin, so that only the last page is empty."""
    page, place = list[ListedRecord](), int(cursor or 0)
    while not page and (listed := await store.records_after(context.db, origin, place, limit)):
        for game_id, place in listed:  # noqa: B007 (the last one is the cursor)
            async with turn("records"):  # Each is replayed for its result.
                found = await store.read_many(context.db, [game_id], context.clock.now())
                page += [
                    listed_record(game_id, g)
                    for g in found.values()
                    if origin in (None, g.options.origin)
                ]
    return RecordPage(page, str(place))


def listed_record(game_id: str, game: store.ArchivedGame) -> ListedRecord:
    return ListedRecord(*astuple(packing.record(game)), game_id, game.options.origin)  # type: ignore[call-arg]


def view(game_id: str, game: store.ArchivedGame) -> HistoryGame:
    changes = [] if game.annulled else [change.value for change in game.rating_changes or ()]
    seats = [_seat(game, *each) for each in zip_longest(game.seats, changes)]
    at, options = to_datetime(game.finished_at), views.options_view(game.options)
    more = (game.annulled, game.source.competition_id)
    return HistoryGame(game_id, at, options, game.reason, game.suns, seats, *more)


def _seat(game: store.ArchivedGame, s: store.ArchivedSeat, change: float | None) -> HistorySeat:
    bot, counted = bool(s.level) or s.program, bool(s.player) and not (s.uncounted or game.annulled)
    rating = s.level and (s.bot_rating or LEVEL_RATINGS[s.level])
    return HistorySeat(s.name, s.id, bot, s.total, s.rank, change, counted, s.level, rating)
