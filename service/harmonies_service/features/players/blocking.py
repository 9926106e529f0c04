"""Players whom a player wants nothing to do with."""

import asyncio

from harmonies_service.context import Context
from harmonies_service.features.players.schemas import BlockedPlayer, BlockList
from harmonies_service.features.players.store import BLOCKED_BY
from harmonies_service.http.caller import Caller
from harmonies_service.http.own_account import change_account
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.storage import accounts
from harmonies_service.storage.transaction import Batch


async def block(context: Context, caller: Caller, other: accounts.Account) -> None:
    async def decide(account: accounts.Account, batch: Batch) -> None:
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

    await change_account(context, caller, decide)


async def unblock(context: Context, caller: Caller, player_id: str) -> None:
    async def decide(account: accounts.Account, batch: Batch) -> bytes:
        drop_block(batch, account, player_id)
        return account.key

    await unmark(context, await change_account(context, caller, decide), player_id)


async def unmark(context: Context, key: bytes, player_id: str) -> None:
    """Take the account with this key out of those who block the player."""
    await context.db.call(
        "SREM", BLOCKED_BY((await accounts.key_of(context.db, player_id)).hex()), key
    )


def drop_block(batch: Batch, account: accounts.Account, player_id: str) -> None:
    if player_id in account.blocks:
        account.blocks.remove(player_id)
        accounts.write(batch, account)


async def listed(context: Context, account: accounts.Account) -> BlockList:
    found = await asyncio.gather(*(accounts.find(context.db, each) for each in account.blocks))
    return BlockList([BlockedPlayer(other.id, other.name) for other in found if other])
