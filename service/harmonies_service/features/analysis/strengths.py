"""How well a game's seats play, so that the bot's chances can allow for it."""

from collections.abc import Sequence

from harmonies_service.accounts import store as accounts
from harmonies_service.features.games.model.game import SeatHolder
from harmonies_service.jobs.bot import Ratings
from harmonies_service.storage.database import Database


async def known_ratings(db: Database, seats: Sequence[SeatHolder]) -> Ratings:
    """Each seat's rating today, if all are built-in bots or players who are past provisional."""
    ratings = list[float]()
    for holder in seats:
        account = await accounts.find(db, holder.player_id) if holder.player_id else None
        if holder.strength:
            ratings.append(holder.strength)
        elif account and not account.provisional:
            ratings.append(account.rating.value)
        else:
            return None
    return tuple(ratings)
