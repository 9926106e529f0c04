"""Applying a rated game to its players' ratings, once for each."""

import asyncio

from harmonies_engine.ratings import ANCHORS, Rating, rate
from harmonies_service.context import Context
from harmonies_service.features.games.model.game import SeatHolder, StoredGame
from harmonies_service.features.ratings import store
from harmonies_service.features.ratings.store import RATED_FORMAT, Rated
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.storage import accounts
from harmonies_service.storage.transaction import Batch


async def apply(context: Context, delivery: Delivery, game: StoredGame) -> list[float] | None:
    """Each seat's change, or None for a game that is not rated. Another call gives the same.

    A player's change is worked out inside the commit that makes it, from the rating that they have
    then. So twenty games that end together count as they would one after another.
    """
    assert game.result
    if not game.options.rated or not all(s.moved for s in game.seats if s.kind == "player"):
        return None
    # A bot plays on for a seat that has resigned, and its score must not lift that seat.
    ranks = [
        len(game.seats) if holder.resigned else rank
        for holder, rank in zip(game.seats, game.result.ranks, strict=True)
    ]
    ratings = await asyncio.gather(*(_rating(context, holder) for holder in game.seats))
    changes = [0.0] * len(ratings)

    async def decide(account: accounts.Account | None, batch: Batch) -> Rated | None:
        if account is None:
            return None
        ratings[seat] = account.rating
        store.remove(batch, account)
        account.rating, account.last_rated = rate(ratings, ranks)[seat], game.id
        store.add(batch, account)
        accounts.write(batch, account)
        rated = Rated(ratings[seat], round(account.rating.value - ratings[seat].value, 1))
        delivery.once(batch, f"rating {account.id}", RATED_FORMAT.pack(rated))
        earlier = await batch.commit(context.db)
        return RATED_FORMAT.unpack(earlier) if earlier else rated

    for seat, holder in enumerate(game.seats):
        if holder.player and (rated := await accounts.update(context.db, holder.player, decide)):
            ratings[seat], changes[seat] = rated.before, rated.change
    return changes


async def _rating(context: Context, holder: SeatHolder) -> Rating:
    """A player who has been deleted counts as a newcomer."""
    if holder.level:
        return ANCHORS[holder.level]
    account = await accounts.read(context.db, holder.player) if holder.player else None
    return account.rating if account else Rating()
