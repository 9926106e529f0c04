"""Applying a rated game to its players' ratings, once for each."""

import asyncio

from harmonies_engine.ratings import ANCHORS, Rating, rate
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.games.events import GameFinished, GameRated
from harmonies_service.features.games.model.game import SeatHolder
from harmonies_service.features.ratings import store
from harmonies_service.features.ratings.store import RATED_FORMAT, Rated
from harmonies_service.jobs.kinds import JobContext
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.storage import keys
from harmonies_service.storage.transaction import Batch, transact


async def apply(context: JobContext, delivery: Delivery[GameFinished]) -> None:
    """Rate the game, if it is to be rated.

    A player's change is worked out inside the commit that makes it, from the rating that they have
    then. So twenty games that end together count as they would one after another.
    """
    game = (ending := delivery.event.ending) and ending.unpacked()
    if not (game and game.result and game.options.rated):
        return
    if not all(s.conduct.moved for s in game.seats if s.kind == "player"):
        return
    # A bot plays on for a seat that has resigned, and its score must not lift that seat.
    ranks = [
        len(game.seats) if holder.conduct.resigned else rank
        for holder, rank in zip(game.seats, game.result.ranks, strict=True)
    ]
    ratings = await asyncio.gather(*(_rating(context, holder) for holder in game.seats))
    changes = [0.0] * len(ratings)

    async def decide(account: Account | None, batch: Batch) -> Rated:
        if account is None:
            return Rated(ratings[seat], 0.0)
        store.remove(batch, account)
        ratings[seat] = account.rating
        account.rating = rate(ratings, ranks)[seat]
        store.add(batch, account)
        accounts.write(batch, account)
        return Rated(ratings[seat], round(account.rating.value - ratings[seat].value, 1))

    for seat, holder in enumerate(game.seats):
        if holder.player:
            shard = accounts.shard_of(holder.player)
            receipt = delivery.receipt(shard, f"rating {holder.player_id}", RATED_FORMAT)
            rated = await accounts.update(context.db, holder.player, decide, receipt)
            ratings[seat], changes[seat] = rated.before, rated.change

    async def announce(batch: Batch) -> None:
        await context.announce(GameRated(batch, game.id, changes))

    await transact(context.db, keys.shard_of(game.id), announce)


async def _rating(context: Context, holder: SeatHolder) -> Rating:
    """A player who has been deleted counts as a newcomer."""
    if holder.level:
        return ANCHORS[holder.level]
    account = await accounts.read(context.db, holder.player) if holder.player else None
    return account.rating if account else Rating()
