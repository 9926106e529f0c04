"""Archiving games as they finish, and taking them out again."""

import asyncio

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import DataRequested, NameReplaced, PlayerDeleted
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.games.events import (
    GameAnnulled,
    GameDeleted,
    GameFinished,
    GameRated,
)
from harmonies_service.features.history import backup, packing, reading, statistics, store
from harmonies_service.features.history.store import (
    ARCHIVE,
    ARCHIVE_FORMAT,
    CHANGES,
    CHANGES_FORMAT,
    HISTORY,
    STATS,
)
from harmonies_service.jobs.kinds import JobContext
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.storage import keys
from harmonies_service.storage.fair_queue import turn
from harmonies_service.storage.receipts import Receipt
from harmonies_service.storage.transaction import Batch, transact

_AT_ONCE = 50
_CHANGES_KEPT_SECONDS = 30 * 24 * 60 * 60


async def archive(context: JobContext, delivery: Delivery[GameFinished]) -> None:
    game_id, ending = delivery.event.game_id, delivery.event.ending
    if not (ending and (finished := ending.unpacked()).is_for_archive):
        return
    game = packing.archived(ending, context.settings.history_ttl)

    async def decide(batch: Batch) -> None:
        game.rating_changes = await batch.load(context.db, CHANGES(game_id), CHANGES_FORMAT)
        batch.add("DEL", CHANGES(game_id))
        store.write(batch, game_id, game)

    shard = keys.shard_of(game_id)
    await transact(context.db, shard, decide, delivery.receipt(shard, "archive"))
    for seat in game.seats:
        if seat.player:
            await _credit(context, delivery, game, finished.created_at, seat, seat.player)
    if game.public and finished.has_players:
        await store.list_record(context.db, game_id, game, context.clock.now())


async def note_changes(context: Context, rated: GameRated) -> None:
    """They come before the game does, unless ratings were held up."""
    batch, game_id = rated.batch, rated.game_id
    if game := await batch.load(context.db, ARCHIVE(game_id), ARCHIVE_FORMAT):
        game.rating_changes = rated.changes
        store.write(batch, game_id, game)
    else:
        batch.put(CHANGES(game_id), CHANGES_FORMAT, rated.changes)
        batch.add("EXPIRE", CHANGES(game_id), _CHANGES_KEPT_SECONDS)


async def expire(context: JobContext, job: store.Unarchive) -> None:
    await _remove(context, job.game_id)


async def delete(context: JobContext, delivery: Delivery[GameDeleted]) -> None:
    await _remove(context, delivery.event.game_id)


async def annul(context: JobContext, delivery: Delivery[GameAnnulled]) -> int | None:
    """The game stays in its players' histories."""
    game_id = delivery.event.game_id

    async def mark(batch: Batch) -> store.ArchivedGame | None:
        game = await batch.load(context.db, ARCHIVE(game_id), ARCHIVE_FORMAT)
        if game and not game.annulled:
            game.annulled = True
            store.write(batch, game_id, game)
        return game

    if not (game := await transact(context.db, keys.shard_of(game_id), mark)):
        return None
    await store.unlist_record(context.db, game_id, game)
    counted = [seat for seat in game.seats if seat.player and not seat.uncounted]
    again = [await statistics.take_out(context, delivery, game, seat) for seat in counted]
    return next(filter(None, again), None)


async def rename(context: JobContext, delivery: Delivery[NameReplaced]) -> int | None:
    if not (account := await accounts.read(context.db, delivery.event.key)):
        return None

    async def step(cursor: str | None) -> str | None:
        games, cursor = await store.page(context.db, account.key, cursor, _AT_ONCE, 0)
        await asyncio.gather(*(_rename_in(context, game_id, account) for game_id in games))
        return cursor

    return await delivery.in_steps(context, "history", step)


async def erase(context: JobContext, delivery: Delivery[PlayerDeleted]) -> int | None:
    """A few games at a time."""
    key = delivery.event.key
    members = await context.db.call("ZRANGE", HISTORY(key.hex()), 0, _AT_ONCE)
    await asyncio.gather(*(_forget_in(context, store.game_id_at(m[1:]), key) for m in members))
    await context.db.call_each([("ZREM", HISTORY(key.hex()), member) for member in members])
    await context.db.call("DEL", STATS(key.hex()))
    return context.clock.now() if members else None


async def export(context: Context, request: DataRequested) -> None:
    key = request.account.key
    pages = [await reading.history(context, key, None, _AT_ONCE, public_only=False)]
    while cursor := pages[-1].next_cursor:
        async with turn(key.hex()):
            pages.append(await reading.history(context, key, cursor, _AT_ONCE, public_only=False))
    request.data["history"] = [game for page in pages for game in page.games]


async def _credit(
    context: Context,
    delivery: Delivery[GameFinished],
    game: store.ArchivedGame,
    created_at: int,
    seat: store.ArchivedSeat,
    key: bytes,
) -> None:
    """Put the game in the player's history and statistics."""
    game_id, name = delivery.event.game_id, key.hex()

    async def decide(account: Account | None, batch: Batch) -> None:
        if account is None:
            # Erasing goes through a player's history, so it misses a game that is not yet there.
            await _forget_in(context, game_id, key)
            return
        batch.add("ZADD", HISTORY(name), 0, store.member(game_id, game))
        if not seat.uncounted:
            statistics.add(batch, key, game, seat)
        if account.renamed_at >= created_at:  # So does renaming.
            await _rename_in(context, game_id, account)

    receipt: Receipt[None] = delivery.receipt(accounts.shard_of(key), f"history {name}")
    await accounts.update(context.db, key, decide, receipt)


async def _rename_in(context: Context, game_id: str, account: Account) -> None:
    async def decide(batch: Batch) -> None:
        if game := await batch.load(context.db, ARCHIVE(game_id), ARCHIVE_FORMAT):
            for seat in game.seats:
                if seat.player == account.key and seat.name != account.name:
                    seat.name = account.name
                    store.write(batch, game_id, game)

    await transact(context.db, keys.shard_of(game_id), decide)


async def _forget_in(context: Context, game_id: str, key: bytes) -> None:
    """Leave a nameless seat where this player sat. A game that nobody else can see goes."""

    async def decide(batch: Batch) -> None:
        if not (game := await batch.load(context.db, ARCHIVE(game_id), ARCHIVE_FORMAT)):
            return
        others = {seat.player for seat in game.seats} - {None, key}
        if not (game.public or others or game.source.id):
            await _remove(context, game_id)
            return
        game.seats = [
            store.ArchivedSeat(s.total, s.rank) if s.player == key else s for s in game.seats
        ]
        game.passes = [each for each in game.passes if each.player != key]
        store.write(batch, game_id, game)

    await transact(context.db, keys.shard_of(game_id), decide)


async def _remove(context: Context, game_id: str) -> None:
    """The archived game goes last, since it says where else it is listed."""
    if not (game := await store.read(context.db, game_id)):
        return
    players = [seat.player.hex() for seat in game.seats if seat.player]
    await context.db.call_each([("ZREM", HISTORY(p), store.member(game_id, game)) for p in players])
    await store.unlist_record(context.db, game_id, game)
    batch = Batch(keys.shard_of(game_id))
    batch.frees_memory = True
    batch.add("DEL", ARCHIVE(game_id))
    backup.leave_tombstone(context, batch, game_id, game)
    await context.announce(store.ArchiveRemoved(batch, game_id))
    await batch.commit(context.db)
