"""Players whom a player wants nothing to do with."""

import asyncio

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import PlayerBlocked
from harmonies_service.accounts.model import Account, Member
from harmonies_service.accounts.principal import change_account
from harmonies_service.backups.kinds import Copy, Fate
from harmonies_service.context import Context
from harmonies_service.features.players.schemas import BlockedPlayer, BlockList
from harmonies_service.features.players.store import BLOCKED_BY
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.storage.transaction import Batch

_AT_ONCE = 50


async def block(context: Context, actor: Member | None, target: bytes, other: Account) -> None:
    async def decide(account: Account, batch: Batch) -> None:
        if other.id == account.id:
            raise invalid("/id", "You cannot block yourself.", "not_allowed")
        if other.id in account.blocks:
            return
        if len(account.blocks) >= (most := context.settings.max_blocks):
            raise Refusal(Code.LIMIT_REACHED, f"A player can block at most {most} others.")
        # First, so that deleting the other player always finds this mention of them.
        await context.db.call("SADD", BLOCKED_BY(other.key.hex()), account.key)
        account.blocks.append(other.id)
        accounts.write(batch, account)

    await change_account(context, actor, target, decide)
    await context.announce(PlayerBlocked(target, other.key))


async def unblock(context: Context, actor: Member | None, target: bytes, player_id: str) -> None:
    async def decide(account: Account, batch: Batch) -> None:
        _drop(batch, account, player_id)

    await change_account(context, actor, target, decide)
    await _unmark(context, target, player_id)


async def erase(context: Context, account: Account) -> bool:
    """Take a deleted player out of some others' blocks. False once nothing is left to do."""

    async def decide(other: Account | None, batch: Batch) -> None:
        if other:
            _drop(batch, other, account.id)

    name = BLOCKED_BY(account.key.hex())
    blockers = await context.db.call("SRANDMEMBER", name, _AT_ONCE)
    for key in blockers:
        await accounts.update(context.db, key, decide)
        await context.db.call("SREM", name, key)
    for player_id in [] if blockers else account.blocks:
        await _unmark(context, account.key, player_id)
    return bool(blockers)


async def merge_blockers(context: Context, copy: Copy) -> Fate:
    """An import can bring accounts that block a player whom Redis has already."""
    player_id, added = await accounts.id_of(context.db, copy.name), 0
    for key in copy.values:
        if (blocker := await accounts.read(context.db, key)) and player_id in blocker.blocks:
            added += await context.db.call("SADD", copy.key, key)
    return "written" if added else "already there"


async def _unmark(context: Context, key: bytes, player_id: str) -> None:
    """Take the account with this key out of those who block the player."""
    await context.db.call(
        "SREM", BLOCKED_BY((await accounts.key_of(context.db, player_id)).hex()), key
    )


def _drop(batch: Batch, account: Account, player_id: str) -> None:
    if player_id in account.blocks:
        account.blocks.remove(player_id)
        accounts.write(batch, account)


async def listed(context: Context, account: Account) -> BlockList:
    found = await asyncio.gather(*(accounts.find(context.db, each) for each in account.blocks))
    return BlockList([BlockedPlayer(other.id, other.name) for other in found if other])
