"""A player on several devices: codes that give another token, and revoking one."""

import re
import secrets
from datetime import datetime

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account, LinkCode, Member
from harmonies_service.accounts.principal import banned, change_account, digest_of
from harmonies_service.clock import to_datetime
from harmonies_service.context import Context
from harmonies_service.features.players.creating import ISSUED_FORMAT, Issued, account_with, issue
from harmonies_service.features.players.schemas import (
    CodeKind,
    Player,
    PlayerCode,
    RecoveryCodeInfo,
    TokenInfo,
    TokenList,
)
from harmonies_service.features.players.store import CODE, LAST_USE
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import keys
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch

# Crockford's base 32, which reads letters that look like digits as those digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("ILO", "110")
_GROUPS: dict[CodeKind, int] = {"link": 2, "recovery": 6}  # of five characters each
_LINK_MS = 10 * 60 * 1000
_MOST_LINKS = 5


class MadeCode(Stored):
    code: str
    expires_at: int | None


CODE_FORMAT = Format(MadeCode)


async def make_code(
    context: Context,
    actor: Member | None,
    target: bytes,
    kind: CodeKind,
    key: IdempotencyKey | None = None,
) -> PlayerCode:
    async def decide(account: Account, batch: Batch) -> MadeCode:
        return add_code(context, actor, batch, account, kind)

    receipt = key.receipt(CODE_FORMAT, accounts.shard_of(target)) if key else None
    return code_view(await change_account(context, actor, target, decide, receipt))


def add_code(
    context: Context, actor: Member | None, batch: Batch, account: Account, kind: CodeKind
) -> MadeCode:
    code, now = _new_code(kind, batch.shard), context.clock.now()
    digest, expires_at = _digest(code), now + _LINK_MS if kind == "link" else None
    if expires_at:
        link = LinkCode(digest, actor.digest if actor else b"", expires_at)
        links = [*(old for old in account.links if old.expires_at > now), link]
        # A device cannot push a moderator's code out by making more.
        account.links = sorted(links, key=lambda each: not each.made_by)[-_MOST_LINKS:]
        batch.add("SET", CODE(digest.hex()), account.key, "PX", _LINK_MS)
    else:
        _end_recovery(batch, account)
        makers = (each.id for each in account.tokens if actor and each.digest == actor.digest)
        account.recovery, account.recovery_made_at = digest, now
        account.recovery_made_by = next(makers, None)
        batch.add("SET", CODE(digest.hex()), account.key)
    accounts.write(batch, account)
    return MadeCode(code, expires_at)


def code_view(made: MadeCode) -> PlayerCode:
    return PlayerCode(made.code, to_datetime(made.expires_at) if made.expires_at else None)


async def redeem(
    context: Context, code: str, label: str | None, key: IdempotencyKey | None = None
) -> Player:
    digest, holders = _digest(code), list[Account]()

    async def decide(account: Account | None, batch: Batch) -> Issued:
        links, now = account.links if account else [], context.clock.now()
        link = next(
            (link for link in links if link.digest == digest and link.expires_at > now), None
        )
        if account is None or not (link or account.recovery == digest):
            raise Refusal(Code.UNAUTHENTICATED, "This code is wrong, has expired or has been used.")
        if account.banned:
            raise banned()
        if link and link.made_by and len(account.tokens) >= (most := context.settings.max_tokens):
            raise Refusal(Code.LIMIT_REACHED, f"A player has at most {most} tokens. Revoke one.")
        if link:
            account.links.remove(link)
            batch.add("DEL", CODE(digest.hex()))
        holders.append(account)
        return await issue(context, batch, account, label)

    # Without an account it may be a retry, whose first try has used the code up.
    target = await context.db.call("GET", CODE(digest.hex())) or digest
    receipt = key.receipt(ISSUED_FORMAT, accounts.shard_of(target)) if key else None
    issued = await accounts.update(context.db, target, decide, receipt)
    account = await account_with(context, issued) if key and key.replayed else holders[-1]
    return Player(account.id, account.name, issued.token)


async def listed(context: Context, account: Account, current: bytes | None) -> TokenList:
    """`current` is the hash of the token that asks."""
    uses = await context.db.call_each([("GET", LAST_USE(t.digest.hex())) for t in account.tokens])
    tokens = [
        TokenInfo(t.id, t.label, to_datetime(t.created_at), t.digest == current, _time(used))
        for t, used in zip(account.tokens, uses, strict=True)
    ]
    code = RecoveryCodeInfo(_time(account.recovery_made_at), account.recovery_made_by)
    return TokenList(tokens, code if account.recovery else None)


async def revoke(
    context: Context, actor: Member | None, target: bytes, token_id: str, *, lost: bool = False
) -> None:
    """A device that is `lost` takes the recovery code with it, if it made that or may have."""

    async def decide(account: Account, batch: Batch) -> None:
        device = next((each for each in account.tokens if each.id == token_id), None)
        if not (device or (lost and account.recovery_made_by == token_id)):
            raise Refusal(Code.NOT_FOUND, "You have no such token.")
        if device:
            await accounts.revoke(context, batch, account, device)
        if lost and (account.recovery_made_by == token_id or not account.recovery_made_at):
            _end_recovery(batch, account)
        accounts.write(batch, account)

    await change_account(context, actor, target, decide)


def _end_recovery(batch: Batch, account: Account) -> None:
    if account.recovery:
        batch.add("DEL", CODE(account.recovery.hex()))
    account.recovery = account.recovery_made_at = account.recovery_made_by = None


def _time(ms: bytes | int | None) -> datetime | None:
    return to_datetime(int(ms)) if ms else None


def _new_code(kind: CodeKind, shard: str) -> str:
    """One whose hash lies in the account's shard, so that one commit can use it up."""
    while True:
        code = "-".join(
            "".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(_GROUPS[kind])
        )
        if keys.shard_of(_digest(code).hex()) == shard:
            return code


def _digest(code: str) -> bytes:
    return digest_of(re.sub(r"[\W_]", "", code).upper().translate(_LOOKALIKES))
