"""Rating and archiving games as they finish, and taking them out again."""

from harmonies_service.context import Context
from harmonies_service.features.games.events import NEWS_FORMAT
from harmonies_service.features.games.model.game import GAME_FORMAT
from harmonies_service.features.games.storage.store import ATTACHMENTS
from harmonies_service.features.history import packing, store
from harmonies_service.features.history.store import ARCHIVE, ARCHIVE_FORMAT, HISTORY, STATS
from harmonies_service.features.ratings import updating
from harmonies_service.jobs import outbox
from harmonies_service.jobs.kinds import JobContext, handler
from harmonies_service.storage import accounts, keys
from harmonies_service.storage.transaction import Batch, Conflict


@outbox.consumer()
async def archive(context: JobContext, delivery: outbox.Delivery) -> None:
    news = NEWS_FORMAT.unpack(delivery.entry)
    if news.deleted_by_only_player:
        await _remove(context, news.game_id)
    if not news.ending:
        return
    changes = await updating.apply(context, delivery, GAME_FORMAT.unpack(news.ending.game))
    game = packing.archived(news.ending, changes, context.settings.history_ttl)
    blob, batch = ARCHIVE_FORMAT.pack(game, compress=True), Batch(keys.shard_of(news.game_id))
    delivery.once(batch, "archive")
    batch.add("SET", ARCHIVE(news.game_id), blob)
    store.schedule_expiry(batch, news.game_id, [blob])
    await batch.commit(context.db)
    for seat in game.seats:
        # Deleting an account goes through its history, so it misses a game that is not yet there.
        if seat.player and not await _credit(context, delivery, news.game_id, game, seat):
            await forget_in(context, news.game_id, seat.player)
    if game.public:
        await store.list_record(context.db, news.game_id, context.clock.now())


@handler
async def unarchive(context: JobContext, job: store.Unarchive) -> None:
    await _remove(context, job.game_id)


async def forget_in(context: Context, game_id: str, key: bytes) -> None:
    """Leave a nameless seat where this player sat. Only a public game outlasts all its players."""
    game, blob = await store.read(context.db, game_id)
    if game is None:
        return
    if not game.public and not {seat.player for seat in game.seats} - {None, key}:
        await _remove(context, game_id)
        return
    game.seats = [store.ArchivedSeat(s.total, s.rank) if s.player == key else s for s in game.seats]
    game.passes = [each for each in game.passes if each.player != key]
    batch = Batch(keys.shard_of(game_id))
    batch.expect(ARCHIVE(game_id), blob)
    batch.add("SET", ARCHIVE(game_id), ARCHIVE_FORMAT.pack(game, compress=True))
    try:
        await batch.commit(context.db)
    except Conflict:  # Another of its players is being deleted.
        await forget_in(context, game_id, key)


async def _credit(
    context: Context,
    delivery: outbox.Delivery,
    game_id: str,
    game: store.ArchivedGame,
    seat: store.ArchivedSeat,
) -> bool:
    """Put the game in the player's history and statistics. False if they have been deleted."""

    async def decide(account: accounts.Account | None, batch: Batch) -> bool:
        if account is None:
            return False
        name = account.key.hex()
        delivery.once(batch, f"history {name}")
        batch.add("ZADD", HISTORY(name), 0, store.member(game_id, game))
        won = seat.rank == 1 and len(game.seats) > 1
        for counter, step in (("games", 1), ("wins", int(won)), ("points", seat.total)):
            batch.add("ZINCRBY", STATS(name), step, counter)
        batch.add("ZADD", STATS(name), "GT", seat.total, "best_score")
        if game.suns is not None:
            batch.add("ZADD", STATS(name), "GT", game.suns, "best_suns")
        await batch.commit(context.db)
        return True

    assert seat.player
    return await accounts.update(context.db, seat.player, decide)


async def _remove(context: Context, game_id: str) -> None:
    """The archived game goes last, since it says where else it is listed."""
    game, _ = await store.read(context.db, game_id)
    if game is None:
        return
    players = [seat.player.hex() for seat in game.seats if seat.player]
    await context.db.call_each([("ZREM", HISTORY(p), store.member(game_id, game)) for p in players])
    await store.unlist_record(context.db, game_id)
    await context.db.call("DEL", *(kind(game_id) for kind in (ARCHIVE, *ATTACHMENTS)))
