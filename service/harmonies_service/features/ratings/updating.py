"""Applying a rated game to its players' ratings once for each, and taking it out again."""

import asyncio
from functools import partial

from msgspec.structs import replace

from harmonies_engine.ratings import Rating
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.games.events import (
    GameAnnulled,
    GameFinished,
    GameRated,
    RatingChange,
)
from harmonies_service.features.games.model.game import SeatHolder
from harmonies_service.features.history import store as history
from harmonies_service.features.ratings import evidence
from harmonies_service.features.ratings.store import RATED_FORMAT, Rated
from harmonies_service.features.ratings.vouching import Contestant, Evidence, after_game
from harmonies_service.jobs.kinds import JobContext
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.storage import keys
from harmonies_service.storage.receipts import Receipt
from harmonies_service.storage.transaction import Batch, find, transact


async def apply(context: JobContext, delivery: Delivery[GameFinished]) -> None:
    """Rate the game, if it is to be rated.

    A player's change is worked out inside the commit that makes it, from the rating that they have
    then. So twenty games that end together count as they would one after another.
    """
    game = (ending := delivery.event.ending) and ending.unpacked()
    if not (game and game.result and game.options.rated and game.was_contested):
        return
    ranks = game.result.ranks
    found = await asyncio.gather(*(_account(context, holder) for holder in game.seats))
    receipts = {
        seat: delivery.receipt(accounts.shard_of(s.player), f"rating {s.player_id}", RATED_FORMAT)
        for seat, s in enumerate(game.seats)
        if s.player
    }
    # A game that a crash left half rated is finished, though someone was unranked since.
    if any(account and account.unranked for account in found) and not any(
        [await find(context.db, receipt) for receipt in receipts.values()]
    ):
        return
    table = await asyncio.gather(*map(partial(_contestant, context), game.seats, found))
    changes = [RatingChange()] * len(table)

    async def decide(account: Account | None, batch: Batch) -> Rated:
        if account is None:
            return Rated(table[seat].rating, RatingChange())
        table[seat] = before = await evidence.contestant(context.db, account)
        after = after_game(table, ranks, seat)
        async with accounts.changing(context, batch, account):
            account.rating, account.lapsed = after.rating, False
            account.rated_at = max(account.rated_at, game.updated_at)
            account.unvouched_games += not after.vouched
        evidence.write(batch, account, after.evidence)
        change = RatingChange(
            round(after.rating.value - before.rating.value, 1),
            after.vouched,
            round(after.evidence.proven.value - before.evidence.proven.value, 1),
            after.rating.deviation**-2 - before.rating.deviation**-2,
        )
        return Rated(before.rating, change)

    for seat, holder in enumerate(game.seats):
        if holder.player:
            rated = await accounts.update(context.db, holder.player, decide, receipts[seat])
            table[seat], changes[seat] = table[seat]._replace(rating=rated.before), rated.change

    async def announce(batch: Batch) -> None:
        await context.announce(GameRated(batch, game.id, changes))

    await transact(context.db, keys.shard_of(game.id), announce)


async def undo(context: JobContext, delivery: Delivery[GameAnnulled]) -> None:
    """Take the game's own changes back. Later games are not rated anew."""
    changes = await history.rating_changes(context.db, delivery.event.game_id)

    async def decide(account: Account | None, batch: Batch) -> None:
        if account is None:
            return
        held = (await evidence.contestant(context.db, account)).evidence
        async with accounts.changing(context, batch, account):
            account.rating = _without(account.rating, change)
            account.unvouched_games -= not change.vouched
        proven = replace(held.proven, value=round(held.proven.value - change.proven, 1))
        kept = replace(held, proven=proven) if account.rating.games else Evidence(Rating())
        evidence.write(batch, account, kept)

    for key, change in zip(delivery.event.players, changes or (), strict=False):
        if key and change != RatingChange():
            receipt: Receipt[None] = delivery.receipt(accounts.shard_of(key), f"rating {key.hex()}")
            await accounts.update(context.db, key, decide, receipt)


def _without(rating: Rating, change: RatingChange) -> Rating:
    if rating.games <= 1:
        return Rating()
    precision = max(rating.deviation**-2 - change.precision, Rating().deviation ** -2)
    return Rating(
        round(rating.value - change.value, 1), round(precision**-0.5, 2), rating.games - 1
    )


async def _account(context: Context, holder: SeatHolder) -> Account | None:
    return await accounts.read(context.db, holder.player) if holder.player else None


async def _contestant(context: Context, holder: SeatHolder, account: Account | None) -> Contestant:
    """A player who has been deleted counts as a newcomer."""
    if account:
        return await evidence.contestant(context.db, account)
    return Contestant.on_trust(Rating(float(holder.strength), 0.0) if holder.strength else Rating())
