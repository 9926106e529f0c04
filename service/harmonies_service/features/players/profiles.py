"""What anyone can see of a player, and what the player can change of it."""

from harmonies_engine import ratings
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import DataRequested, DeviceActive, DeviceRevoked
from harmonies_service.accounts.model import Account, Member
from harmonies_service.accounts.principal import change_account
from harmonies_service.context import Context
from harmonies_service.features.games.wire.requests import BUILT_IN_IDS
from harmonies_service.features.history.store import statistics
from harmonies_service.features.players.devices import listed
from harmonies_service.features.players.schemas import Profile, Rating, Stats
from harmonies_service.features.players.store import LAST_USE, SEEN
from harmonies_service.storage.database import Script
from harmonies_service.storage.transaction import Batch
from harmonies_service.wire.decoding import check_name

# Only a token that holds, so that no mark outlasts a revocation.
_MARK_SEEN = Script("""
if redis.call('EXISTS', KEYS[1]) == 0 then return end
redis.call('SET', KEYS[2], '', 'PX', ARGV[1])
redis.call('SET', KEYS[3], ARGV[2])
""")


async def mark_online(context: Context, active: DeviceActive) -> None:
    names = [kind(active.member.digest.hex()) for kind in (accounts.TOKEN, SEEN, LAST_USE)]
    await context.db.run(_MARK_SEEN, names, [context.settings.presence_ms, context.clock.now()])


async def mark_offline(context: Context, revoked: DeviceRevoked) -> None:
    for kind in (SEEN, LAST_USE):
        revoked.batch.add("DEL", kind(revoked.digest.hex()))


async def export(context: Context, request: DataRequested) -> None:
    account = request.account
    devices = await listed(context, account, None)
    request.data.update(
        profile=await profile(context, account), devices=devices, blocks=account.blocks
    )


async def profile(context: Context, account: Account) -> Profile:
    seen = [SEEN(device.digest.hex()) for device in account.tokens]
    online = bool(seen and await context.db.call("EXISTS", *seen))
    counts = await statistics(context.db, account.key)
    games = counts.get("games", 0)
    mean = round(counts["points"] / games, 2) if games else None
    stats = Stats(
        games, counts.get("wins", 0), counts.get("best_score"), mean, counts.get("best_suns")
    )
    rating = _view(account.rating, account.provisional)
    return Profile(account.id, account.name, account.bot, online, rating, stats, False)


def built_in(bot_id: str) -> Profile:
    level, no_stats = BUILT_IN_IDS[bot_id], Stats(0, 0, None, None, None)
    return Profile(
        bot_id, f"{level.title()} bot", True, True, _view(ratings.ANCHORS[level]), no_stats, True
    )


def _view(rating: ratings.Rating, provisional: bool = False) -> Rating:
    return Rating(rating.value, rating.deviation, rating.games, provisional)


async def rename(context: Context, actor: Member | None, target: bytes, name: str) -> Account:
    check_name(context.settings, name, "/name")

    async def decide(account: Account, batch: Batch) -> Account:
        account.name = name
        accounts.write(batch, account)
        return account

    return await change_account(context, actor, target, decide)
