"""What anyone can see of a player, and what the player can change of it."""

from harmonies_engine import ratings
from harmonies_service.context import Context
from harmonies_service.features.games.play.seats import account_of
from harmonies_service.features.games.wire.requests import BUILT_IN_IDS
from harmonies_service.features.history.store import statistics
from harmonies_service.features.players.schemas import Profile, Rating, Stats
from harmonies_service.http.caller import Caller
from harmonies_service.http.own_account import change_account
from harmonies_service.storage import accounts
from harmonies_service.storage.transaction import Batch
from harmonies_service.wire.decoding import check_name


async def own_account(context: Context, caller: Caller) -> accounts.Account:
    return await account_of(context, await caller.require_member(context))


async def profile(context: Context, account: accounts.Account) -> Profile:
    seen = [accounts.SEEN(device.digest.hex()) for device in account.tokens]
    online = bool(seen and await context.db.call("EXISTS", *seen))
    counts = await statistics(context.db, account.key)
    games = counts.get("games", 0)
    mean = round(counts["points"] / games, 2) if games else None
    stats = Stats(
        games, counts.get("wins", 0), counts.get("best_score"), mean, counts.get("best_suns")
    )
    return Profile(account.id, account.name, account.bot, online, _view(account.rating), stats)


def built_in(bot_id: str) -> Profile:
    level, no_stats = BUILT_IN_IDS[bot_id], Stats(0, 0, None, None, None)
    return Profile(
        bot_id, f"{level.title()} bot", True, True, _view(ratings.ANCHORS[level]), no_stats
    )


def _view(rating: ratings.Rating) -> Rating:
    return Rating(rating.value, rating.deviation, rating.games, rating.provisional)


async def rename(context: Context, caller: Caller, name: str) -> accounts.Account:
    check_name(context.settings, name, "/name")

    async def decide(account: accounts.Account, batch: Batch) -> accounts.Account:
        account.name = name
        accounts.write(batch, account)
        return account

    return await change_account(context, caller, decide)
