"""Signing in with an identity, and binding one to a player or taking it away."""

from collections.abc import Callable

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import DataRequested
from harmonies_service.accounts.model import Account, Identity, Member
from harmonies_service.accounts.principal import Principal, account_of, change_account
from harmonies_service.context import Context
from harmonies_service.features.players import creating
from harmonies_service.features.players.creating import ISSUED_FORMAT, Issued
from harmonies_service.features.players.schemas import Player
from harmonies_service.features.sign_in import claims
from harmonies_service.features.sign_in.claims import Claim
from harmonies_service.features.sign_in.schemas import IdentityInfo, IdentityList, NewToken
from harmonies_service.features.sign_in.verifying import Subject
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import capacity, keys, tombstones
from harmonies_service.storage.formats import Format
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch, too_busy
from harmonies_service.wire.decoding import check_name

_NAMELESS = "Player"
_MOST_IDENTITIES = 10
_FRESH_MS = 10 * 60 * 1000
_ID_FORMAT = Format(str)


async def sign_in(
    context: Context,
    actor: Principal,
    who: Subject,
    wish: NewToken,
    admit_newcomer: Callable[[], None],
    key: IdempotencyKey | None = None,
) -> Player:
    """`admit_newcomer` may refuse a sign-in that would make a player."""

    holder: Account | None = None

    async def for_a_newcomer() -> Claim:
        check_name(context.settings, wish.name, "/name")
        admit_newcomer()
        await capacity.require(context.db, actor.owner)
        player_id = keys.new_id()
        return Claim(keys.new_id(keys.shard_of(player_id)), bytes.fromhex(player_id))

    async def decide(account: Account | None, batch: Batch) -> Issued:
        nonlocal holder
        if await claims.is_void(context, claim):
            raise too_busy()  # It has just ended, and a retry makes a new one.
        if account is None:
            check_name(context.settings, wish.name, "/name")
            name = wish.name or _NAMELESS
            account = Account(id=claim.player.hex(), key=claim.player, name=name, tokens=[])
            await creating.add(context, actor, batch, account)
        await _bind(context, batch, account, Identity(claim.id, *who))
        holder = account
        return await creating.issue(context, batch, account, wish.label, claim.id)

    claim = await claims.claim(context, who, for_a_newcomer)
    receipt = key.receipt(ISSUED_FORMAT, accounts.shard_of(claim.player)) if key else None
    issued = await accounts.update(context.db, claim.player, decide, receipt)
    if holder is None or (key and key.replayed):
        holder = await creating.account_with(context, issued)
    return Player(holder.id, holder.name, issued.token)


async def add(
    context: Context, actor: Member, who: Subject, key: IdempotencyKey | None = None
) -> IdentityInfo:
    async def for_the_actor() -> Claim:
        if len((await account_of(context, actor)).identities) >= _MOST_IDENTITIES:
            detail = f"A player has at most {_MOST_IDENTITIES} identities."
            raise Refusal(Code.LIMIT_REACHED, detail)
        return Claim(keys.new_id(accounts.shard_of(actor.key)), actor.key)

    async def decide(account: Account, batch: Batch) -> str:
        if await claims.is_void(context, claim):
            raise too_busy()
        await _bind(context, batch, account, Identity(claim.id, *who))
        return claim.id

    claim = await claims.claim(context, who, for_the_actor)
    if claim.player != actor.key:
        raise Refusal(
            Code.IDENTITY_TAKEN, "Another player has this identity. Sign in with it to be them."
        )
    receipt = key.receipt(_ID_FORMAT, accounts.shard_of(actor.key)) if key else None
    identity_id = await change_account(context, actor, actor.key, decide, receipt)
    return IdentityInfo(identity_id, who.issuer)


async def remove(context: Context, actor: Member, identity_id: str) -> None:
    """It takes a fresh sign-in, so that a stolen device cannot lock the owner out."""

    async def decide(account: Account, batch: Batch) -> None:
        await unbind(context, batch, account, identity_id)
        device = next(each for each in account.tokens if each.digest == actor.digest)
        if device.identity != identity_id or context.clock.now() > device.created_at + _FRESH_MS:
            raise Refusal(
                Code.FORBIDDEN,
                "Sign in with this identity, and remove it with that token within ten minutes.",
            )

    await change_account(context, actor, actor.key, decide)


async def unbind(context: Context, batch: Batch, account: Account, identity_id: str) -> None:
    identity = next((each for each in account.identities if each.id == identity_id), None)
    if identity is None:
        raise Refusal(Code.NOT_FOUND, "The player has no such identity.")
    claims.end(context, batch, account, identity)
    async with accounts.changing(context, batch, account):
        account.identities = tuple(each for each in account.identities if each != identity)


def listed(account: Account) -> IdentityList:
    return IdentityList([IdentityInfo(each.id, each.issuer) for each in account.identities])


async def export(context: Context, request: DataRequested) -> None:
    request.data["identities"] = request.account.identities


async def _bind(context: Context, batch: Batch, account: Account, identity: Identity) -> None:
    if identity not in account.identities:
        tombstones.require_none(batch, "identity", identity.id)
        async with accounts.changing(context, batch, account):
            account.identities += (identity,)
