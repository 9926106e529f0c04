"""Deleting a player: the request stops every token, and each feature then erases what it has."""

from functools import partial

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import AccountAdded, AccountClosed, PlayerDeleted
from harmonies_service.accounts.model import ACCOUNT_FORMAT, Account, Member
from harmonies_service.accounts.principal import change_account, owner_of, publish
from harmonies_service.context import Context
from harmonies_service.features.players import blocking
from harmonies_service.features.players.store import CODE
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import OUTBOX, Job, JobContext
from harmonies_service.storage import keys, tombstones
from harmonies_service.storage.transaction import Batch, transact

# A request that was under way at the deletion can still seat or name the player for a moment.
_SETTLE_MS = 5_000


class ErasePlayer(Job, frozen=True, tag="erase_player"):
    lane = OUTBOX
    key: str
    since: int


async def delete_player(context: Context, actor: Member | None, target: bytes) -> None:
    await change_account(context, actor, target, partial(close, context))


async def close(context: Context, account: Account, batch: Batch) -> None:
    for digest in filter(None, [account.recovery, *(link.digest for link in account.links)]):
        batch.add("DEL", CODE(digest.hex()))
    for device in list(account.tokens):
        await accounts.revoke(context, batch, account, device)
    await context.announce(AccountClosed(batch, account))
    account.name, account.recovery, account.identities, account.deleted = "", None, (), True
    accounts.write(batch, account)
    tombstones.add(batch, "player", account.key.hex())
    publish(context, batch, account, PlayerDeleted)
    _schedule_erasure(batch, account, context.clock.now())
    batch.frees_memory = True


async def resume(context: Context, added: AccountAdded) -> None:
    """An import brings a deleted account back without its name, to have its traces erased."""
    if added.account.deleted:
        _schedule_erasure(added.batch, added.account, 0)


async def erase_player(context: JobContext, job: ErasePlayer) -> int | None:
    """The account goes last, as the sign that work is left."""

    async def decide(batch: Batch) -> int | None:
        account = await batch.load(context.db, accounts.ACCOUNT(job.key), ACCOUNT_FORMAT)
        if account is None or not account.deleted:
            return None
        if await blocking.erase(context, account):
            return context.clock.now()
        if context.clock.now() < job.since + _SETTLE_MS:
            return job.since + _SETTLE_MS
        await context.db.call("DEL", accounts.ALIAS(account.id))
        batch.add("DEL", accounts.ACCOUNT(job.key))
        publish(context, batch, account, PlayerDeleted)
        return None

    return await transact(context.db, keys.shard_of(job.key), decide)


def _schedule_erasure(batch: Batch, account: Account, now: int) -> None:
    due.schedule(batch, ErasePlayer(account.key.hex(), now), owner_of(account.key), now, now)
