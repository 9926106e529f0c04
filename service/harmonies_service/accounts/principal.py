"""Who is acting, and the secrets that prove it."""

import math
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha256
from hmac import compare_digest
from typing import Literal, TypeVar

from msgspec import Struct

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import DeviceActive, PlayerEvent
from harmonies_service.accounts.model import Account, Member
from harmonies_service.context import Context
from harmonies_service.jobs import outbox
from harmonies_service.refusal import Code, Refusal, Revoked
from harmonies_service.storage import keys
from harmonies_service.storage.errors import Unavailable
from harmonies_service.storage.receipts import Receipt
from harmonies_service.storage.transaction import Batch

_Result = TypeVar("_Result")

# How long a process trusts that a token has not been revoked, for the seat tokens issued to it.
TRUST_SECONDS = 2
_MOST_REMEMBERED = 50_000


class Principal(Struct, frozen=True):
    """Whoever sent this bearer token, or none, from this address.

    `member` is set for a valid player token. A seat or host token means something only to its game.
    If the member is `presumed`, Redis was not asked, and the request's commit must check the token.
    """

    address: str = ""
    token: str | None = None
    digest: bytes | None = None
    member: Member | None = None
    presumed: bool = False

    @property
    def revoked(self) -> bool:
        """It sent a player token that is not valid."""
        return not self.member and self.token is not None and self.token.startswith("player_")

    @property
    def owner(self) -> str:
        """Whose turn with the workers, and whose share of memory, its games use."""
        player = owner_of(self.member.key)[8:] if self.member else "0" * 8
        return digest_of(self.address)[:4].hex() + player

    def optional_member(self) -> Member | None:
        """The player, or None for a caller without a token. Any other token is refused."""
        if (kind := (self.token or "").partition("_")[0]) in ("seat", "host"):
            raise Refusal(
                Code.UNAUTHENTICATED,
                f"A {kind} token serves only its own game. Send a player token here, or none"
                " (on the page /docs: Authorize, then Logout).",
            )
        self.refuse_other_tokens()
        return self.member

    def require_member(self) -> Member:
        if not (member := self.optional_member()):
            raise self.lacking("a player token")
        return member

    def refuse_other_tokens(self) -> None:
        if self.token is not None and not self.member:
            raise not_valid()

    def lacking(self, what: str) -> Refusal:
        if self.token is None:
            return Refusal(Code.UNAUTHENTICATED, f"Send {what} as `Authorization: Bearer <token>`.")
        return Refusal(Code.FORBIDDEN, f"This needs {what.removesuffix(',')}.")


class _Known(Struct):
    member: Member
    valid_at: float
    announced_at: float = -math.inf


_known: dict[bytes, _Known] = {}  # by the token's hash


async def identify(
    context: Context, token: str | None, address: str = "", *, presume: bool = False
) -> Principal:
    """With `presume`, a player token that this process has met is taken on trust.

    On a cluster it is not, since a commit there reaches no other shard than its own.
    """
    digest = None if token is None else digest_of(token)
    if not (token and digest and token.startswith("player_")):
        return Principal(address, token, digest)
    presume = presume and digest in _known and not context.db.clustered
    member = await member_of(context, digest, math.inf if presume else 0)
    return Principal(address, token, digest, member, presume)


async def member_of(context: Context, digest: bytes, trust_seconds: float = 0) -> Member | None:
    """Whose player token this is, unless it is revoked. Refuses one that is banned.

    It tells features that the token is in use.
    """
    known, now = _known.get(digest), time.monotonic()
    if known is None or now >= known.valid_at + trust_seconds:
        if not (token := await accounts.read_token(context.db, digest)) or not token.key:
            _known.pop(digest, None)
            if await context.db.call("EXISTS", accounts.BANNED_TOKEN(digest.hex())):
                raise banned()
            return None
        if len(_known) > _MOST_REMEMBERED:
            _known.clear()
        known = _known.setdefault(digest, _Known(Member(token.id, token.key, digest), now))
        known.valid_at = now
    if now > known.announced_at + min(context.settings.presence_seconds / 10, 2):
        known.announced_at = now
        with suppress(Unavailable):  # Reads go on while Redis refuses writes.
            await context.announce(DeviceActive(known.member))
    return known.member


async def account_of(context: Context, member: Member) -> Account:
    if not (account := await accounts.read(context.db, member.key)):
        raise not_valid()
    return account


async def change_account(
    context: Context,
    actor: Member | None,
    target: bytes,
    decide: Callable[[Account, Batch], Awaitable[_Result]],
    receipt: Receipt[_Result] | None = None,
) -> _Result:
    """`transact` on the account with this key. A player acts only while their token holds.

    Without an actor it is the server that acts.
    """

    async def check_and_decide(account: Account | None, batch: Batch) -> _Result:
        own = actor is not None and actor.key == target
        if account is None:
            raise not_valid(Revoked) if own else accounts.no_such_player()
        if actor and own and all(device.digest != actor.digest for device in account.tokens):
            raise not_valid(Revoked)
        if own and account.banned:
            raise banned()
        return await decide(account, batch)

    return await accounts.update(context.db, target, check_and_decide, receipt)


def publish(context: Context, batch: Batch, account: Account, kind: type[PlayerEvent]) -> None:
    """Have subscribers told of the account, once the batch has landed."""
    events, owner = [kind(account.id, account.key)], owner_of(account.key)
    outbox.publish(context, batch, account.key.hex(), events, owner=owner, at=context.clock.now())


def new_secret(kind: Literal["seat", "host", "invite", "player"], shard: str | None = None) -> str:
    """With `shard`, one whose hash lies in that shard, so that a commit there can store it."""
    while True:
        secret = f"{kind}_{secrets.token_urlsafe(24)}"
        if shard in (None, keys.shard_of(digest_of(secret).hex())):
            return secret


def digest_of(secret: str) -> bytes:
    # Secrets are long and random, so a fast hash is enough.
    return sha256(secret.encode()).digest()


def opens(digest: bytes | None, stored: bytes | None) -> bool:
    return digest is not None and stored is not None and compare_digest(digest, stored)


def owner_of(key: bytes) -> str:
    """The owner of a player's own jobs. It is a hash, as it can outlast the account."""
    return sha256(key).hexdigest()[:16]


def not_valid(kind: type[Refusal] = Refusal) -> Refusal:
    return kind(Code.UNAUTHENTICATED, "This token is not valid here. Check it, or send none.")


def banned() -> Refusal:
    return Revoked(Code.BANNED, "A moderator has banned this player.")
