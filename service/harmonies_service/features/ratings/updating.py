"""Applying a rated game to its players' ratings, once for each."""

import asyncio

from harmonies_engine.ratings import ANCHORS, Rating
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.games.events import GameFinished, GameRated
from harmonies_service.features.games.model.game import SeatHolder
from harmonies_service.features.ratings import evidence, store
from harmonies_service.features.ratings.store import RATED_FORMAT, Rated
from harmonies_service.features.ratings.vouching import Contestant, after_game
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
    ranks = game.result.ranks
    table = await asyncio.gather(*(_contestant(context, holder) for holder in game.seats))
    changes = [0.0] * len(table)

    async def decide(account: Account | None, batch: Batch) -> Rated:
        if account is None:
            return Rated(table[seat].rating, 0.0)
        store.remove(batch, account)
        table[seat] = before = await evidence.contestant(context.db, account)
        after = after_game(table, ranks, seat)
        account.rating = after.rating
        account.unvouched_games += not after.vouched
        store.add(batch, account)
        evidence.write(batch, account, after.evidence)
        accounts.write(batch, account)
        return Rated(before.rating, round(after.rating.value - before.rating.value, 1))

    for seat, holder in enumerate(game.seats):
        if holder.player:
            shard = accounts.shard_of(holder.player)
            receipt = delivery.receipt(shard, f"rating {holder.player_id}", RATED_FORMAT)
            rated = await accounts.update(context.db, holder.player, decide, receipt)
            table[seat], changes[seat] = table[seat]._replace(rating=rated.before), rated.change

    async def announce(batch: Batch) -> None:
        await context.announce(GameRated(batch, game.id, changes))

    await transact(context.db, keys.shard_of(game.id), announce)


async def _contestant(context: Context, holder: SeatHolder) -> Contestant:
    """A player who has been deleted counts as a newcomer."""
    if holder.player and (account := await accounts.read(context.db, holder.player)):
        return await evidence.contestant(context.db, account)
    return Contestant.on_trust(ANCHORS[holder.level] if holder.level else Rating())
