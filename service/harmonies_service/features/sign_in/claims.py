"""Which player an identity belongs to.

An identity lies in a shard of its own, so it is claimed for a player first, and their account is
written afterwards. Whoever finds a claim that a crash has left finishes it, and if nobody does, a
job soon voids it. A claim is void once the account's shard has a tombstone for it or its player.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import AccountAdded, AccountClosed
from harmonies_service.accounts.model import Account, Identity
from harmonies_service.accounts.principal import banned, owner_of
from harmonies_service.context import Context
from harmonies_service.features.sign_in.verifying import Subject
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import OUTBOX, Job
from harmonies_service.refusal import Refusal
from harmonies_service.storage import keys, tombstones
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch, transact

CLAIM = KeyKind("identity:HASH", "whose identity it is")
BANNED = KeyKind("banned-identities", "hashes of the identities of banned players who are deleted")
_UNFINISHED_MS = 30_000


class Claim(Stored):
    id: str  # the identity's, in the shard of its player
    player: bytes


CLAIM_FORMAT = Format(Claim)


class Release(Job, frozen=True, tag="release_identity"):
    """Erases a claim, unless its account has the identity."""

    lane = OUTBOX
    digest: str
    id: str
    ended: bool = False  # It sets this job apart from the one that follows a new claim.


async def claim(context: Context, who: Subject, new: Callable[[], Awaitable[Claim]]) -> Claim:
    """The claim that holds, or else a `new` one."""

    async def decide(batch: Batch) -> Claim:
        found = await batch.load(context.db, CLAIM(who.digest), CLAIM_FORMAT)
        if found and not await is_void(context, found):
            return found
        bans = [("SISMEMBER", BANNED.in_shard(shard), who.digest) for shard in keys.SHARDS]
        if any(await context.db.call_each(bans)):
            raise banned()
        batch.put(CLAIM(who.digest), CLAIM_FORMAT, made := await new())
        job, now = Release(who.digest, made.id), context.clock.now()
        due.schedule(batch, job, owner_of(made.player), now + _UNFINISHED_MS, now)
        return made

    return await transact(context.db, keys.shard_of(who.digest), decide)


async def is_void(context: Context, found: Claim) -> bool:
    db = context.db
    if _has(await accounts.read(db, found.player), found.id):
        return False
    ended = await tombstones.has(db, "identity", found.id)
    return ended or await tombstones.has(db, "player", found.player.hex())


def end(context: Context, batch: Batch, account: Account, identity: Identity) -> None:
    """The batch must take the identity out of the account too."""
    tombstones.add(batch, "identity", identity.id)
    job, now = Release(_subject(identity).digest, identity.id, ended=True), context.clock.now()
    due.schedule(batch, job, owner_of(account.key), now, now)


async def release(context: Context, job: Release) -> None:
    async def void(account: Account | None, batch: Batch) -> bool:
        if unbound := not _has(account, job.id):
            tombstones.add(batch, "identity", job.id)
        return unbound

    async def decide(batch: Batch) -> None:
        found = await batch.load(context.db, CLAIM(job.digest), CLAIM_FORMAT)
        if found and found.id == job.id and await accounts.update(context.db, found.player, void):
            batch.add("DEL", CLAIM(job.digest))

    await transact(context.db, keys.shard_of(job.digest), decide)


async def end_all(context: Context, closed: AccountClosed) -> None:
    batch, account = closed.batch, closed.account
    for identity in account.identities:
        end(context, batch, account, identity)
        if account.banned:
            batch.add("SADD", BANNED.in_shard(batch.shard), _subject(identity).digest)


async def restore(context: Context, added: AccountAdded) -> None:
    """An export holds accounts, and no claims. One that another player has here stays theirs."""

    async def own() -> Claim:
        return Claim(identity.id, added.account.key)

    for identity in added.account.identities:
        with suppress(Refusal):
            await claim(context, _subject(identity), own)


def _has(account: Account | None, identity_id: str) -> bool:
    return account is not None and any(each.id == identity_id for each in account.identities)


def _subject(identity: Identity) -> Subject:
    return Subject(identity.issuer, identity.subject)
