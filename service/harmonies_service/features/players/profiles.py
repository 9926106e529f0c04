"""What anyone can see of a player, and what the player can change of it."""

import asyncio
from collections.abc import Sequence

from harmonies_engine import ratings
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import DataRequested, DeviceActive, DeviceRevoked
from harmonies_service.accounts.model import Account, Member
from harmonies_service.accounts.principal import change_account
from harmonies_service.context import Context
from harmonies_service.features.games.wire.requests import BUILT_IN_IDS
from harmonies_service.features.history.store import statistics
from harmonies_service.features.players.devices import listed
from harmonies_service.features.players.events import ProfilesRead
from harmonies_service.features.players.schemas import Profile, ProfileChange, Rating, Stats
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


async def profile(context: Context, player: Account | str) -> Profile:
    (only,) = await profiles(context, [player])
    return only


async def profiles(context: Context, players: Sequence[Account | str]) -> list[Profile]:
    """Of accounts, and of the ids of built-in bots."""
    made = await asyncio.gather(*(_own_fields(context, player) for player in players))
    known = {player.id: player for player in players if isinstance(player, Account)}
    await context.announce(ProfilesRead(made, known))
    return made


async def _own_fields(context: Context, account: Account | str) -> Profile:
    if isinstance(account, str):
        return built_in(account)
    seen = [SEEN(device.digest.hex()) for device in account.tokens]
    online = bool(seen and await context.db.call("EXISTS", *seen))
    counts = await statistics(context.db, account.key)
    games = counts.get("games", 0)
    mean = round(counts["points"] / games, 2) if games else None
    stats = Stats(
        games, counts.get("wins", 0), counts.get("best_score"), mean, counts.get("best_suns")
    )
    vouched = account.rating.games - account.unvouched_games
    to_list = max(ratings.PROVISIONAL_GAMES - vouched, int(account.lapsed))
    held = account.rating
    rating = Rating(held.value, held.deviation, held.games, account.provisional, to_list)
    who = (account.id, account.name, account.bot, online)
    return Profile(*who, rating, stats, False, None, account.challenges)


def built_in(bot_id: str) -> Profile:
    level, no_stats = BUILT_IN_IDS[bot_id], Stats(0, 0, None, None, None)
    rating = Rating(ratings.ANCHORS[level].value, 0.0, 0, False, 0)
    return Profile(
        bot_id, f"{level.title()} bot", True, True, rating, no_stats, True, None, "anyone"
    )


async def update(
    context: Context, actor: Member | None, target: bytes, wish: ProfileChange
) -> Account:
    check_name(context.settings, wish.name or None, "/name")

    async def decide(account: Account, batch: Batch) -> Account:
        async with accounts.changing(context, batch, account):
            account.name = wish.name or account.name
            account.challenges = wish.challenges or account.challenges
        return account

    return await change_account(context, actor, target, decide)
