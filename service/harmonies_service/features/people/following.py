"""Players whom a player wants to find again. They are not told, and need not agree."""

import asyncio

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import DataRequested, PlayerBlocked, PlayerDeleted
from harmonies_service.accounts.model import Account, Member
from harmonies_service.accounts.principal import change_account
from harmonies_service.backups.kinds import Copy, Fate
from harmonies_service.context import Context
from harmonies_service.features.games.challenges import not_welcome
from harmonies_service.features.games.events import ChallengeSent
from harmonies_service.features.people.schemas import FollowingList
from harmonies_service.features.players.profiles import profiles
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.storage.fair_queue import turn
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

FOLLOWING = KeyKind("following:PLAYER", "whom a player follows")
FOLLOWERS = KeyKind("followers:PLAYER", "who may be following a player")
_AT_ONCE = 100


async def follow(context: Context, actor: Member, other: Account) -> None:
    async def decide(account: Account, batch: Batch) -> None:
        if other.id == account.id:
            raise invalid("/id", "You cannot follow yourself.", "not_allowed")
        if other.id in account.blocks or account.id in other.blocks:
            raise Refusal(Code.FORBIDDEN, "You and this player do not meet, by a block.")
        if await _follows(context, account.key, other.key):
            return
        own, most = FOLLOWING(account.key.hex()), context.settings.max_following
        if await context.db.call("ZCARD", own) >= most:
            raise Refusal(Code.LIMIT_REACHED, f"A player can follow at most {most} others.")
        # First, so that deleting the other player always finds this mention of them.
        await context.db.call("SADD", FOLLOWERS(other.key.hex()), account.key)
        batch.require_fewer(own, most)
        batch.add("ZADD", own, "NX", context.clock.now(), other.key)

    await change_account(context, actor, actor.key, decide)


async def unfollow(context: Context, key: bytes, other: bytes) -> None:
    # Its own entry goes last, so that a repeat after a crash finds it.
    await context.db.call("SREM", FOLLOWERS(other.hex()), key)
    await context.db.call("ZREM", FOLLOWING(key.hex()), other)


async def listed(context: Context, key: bytes) -> FollowingList:
    others, found = await context.db.call("ZRANGE", FOLLOWING(key.hex()), 0, -1, "REV"), []
    for start in range(0, len(others), _AT_ONCE):
        async with turn(key.hex()):
            some = [accounts.read(context.db, other) for other in others[start : start + _AT_ONCE]]
            found += await profiles(context, list(filter(None, await asyncio.gather(*some))))
    return FollowingList(found)


async def screen(context: Context, challenge: ChallengeSent) -> None:
    asked, sender = challenge.asked, challenge.sender
    if asked.challenges == "nobody" or (
        asked.challenges == "following" and not await _follows(context, asked.key, sender.key)
    ):
        raise not_welcome()


async def part(context: Context, blocked: PlayerBlocked) -> None:
    await unfollow(context, blocked.key, blocked.other)
    await unfollow(context, blocked.other, blocked.key)


async def erase(context: Context, delivery: Delivery[PlayerDeleted]) -> int | None:
    """The player's own entries go last, as they say where the others are."""
    key, db = delivery.event.key, context.db
    followed = await db.call("ZRANGE", FOLLOWING(key.hex()), 0, _AT_ONCE)
    await asyncio.gather(*(unfollow(context, key, other) for other in followed))
    followers = await db.call("SRANDMEMBER", FOLLOWERS(key.hex()), _AT_ONCE)
    await db.call_each([("ZREM", FOLLOWING(other.hex()), key) for other in followers])
    await db.call_each([("SREM", FOLLOWERS(key.hex()), other) for other in followers])
    return context.clock.now() if followed or followers else None


async def export(context: Context, request: DataRequested) -> None:
    others = await context.db.call("ZRANGE", FOLLOWING(request.account.key.hex()), 0, -1)
    request.data["following"] = [await accounts.id_of(context.db, other) for other in others]


async def merge_followers(context: Context, copy: Copy) -> Fate:
    """An import can bring players who follow one whom Redis has already."""
    following = [key for key in copy.values if await _follows(context, key, copy.name)]
    added = await context.db.call_each([("SADD", copy.key, key) for key in following])
    return "written" if any(added) else "already there"


async def _follows(context: Context, key: bytes, other: bytes) -> bool:
    return await context.db.call("ZSCORE", FOLLOWING(key.hex()), other) is not None
