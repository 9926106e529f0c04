"""What anyone can see of a player, and what the player can change of it."""

from harmonies_service.context import Context
from harmonies_service.features.history.store import statistics
from harmonies_service.features.players.schemas import Profile, Rating, Stats
from harmonies_service.http.caller import Caller, not_valid
from harmonies_service.http.decoding import check_name
from harmonies_service.http.own_account import change_account
from harmonies_service.storage import accounts
from harmonies_service.storage.batch import Batch


async def own_account(context: Context, caller: Caller) -> accounts.Account:
    if not (account := await accounts.read(context.db, (await caller.require_member(context)).key)):
        raise not_valid()
    return account


async def profile(context: Context, account: accounts.Account) -> Profile:
    seen = [accounts.SEEN(device.digest.hex()) for device in account.tokens]
    online = bool(seen and await context.db.call("EXISTS", *seen))
    counts = await statistics(context.db, account.key)
    games = counts.get("games", 0)
    mean = round(counts["points"] / games, 2) if games else None
    stats = Stats(
        games, counts.get("wins", 0), counts.get("best_score"), mean, counts.get("best_suns")
    )
    return Profile(account.id, account.name, account.bot, online, Rating(), stats)


async def rename(context: Context, caller: Caller, name: str) -> accounts.Account:
    check_name(context.settings, name, "/name")

    async def decide(account: accounts.Account, batch: Batch) -> accounts.Account:
        account.name = name
        accounts.write(batch, account)
        return account

    return await change_account(context, caller, decide)
