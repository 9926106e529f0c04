"""Who sent a request, and the secrets that prove it."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha256
from hmac import compare_digest
from typing import Literal, TypeVar

from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import accounts, keys
from harmonies_service.storage.database import Script
from harmonies_service.storage.errors import Unavailable
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch

_Result = TypeVar("_Result")

# How long a process trusts that a token has not been revoked, for the seat tokens issued to it.
_TRUST_SECONDS = 2
_MOST_REMEMBERED = 50_000
_MARK_SEEN = Script("""
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('SET', KEYS[2], '', 'PX', ARGV[1]) end
return redis.call('SRANDMEMBER', KEYS[3], 20)
""")
_valid_at: dict[bytes, float] = {}
_marked_at: dict[bytes, float] = {}
_members: dict[bytes, "Member | None"] = {}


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


class Member(Struct, frozen=True):
    """A caller with a player token: the player's id and account key, and the token's hash."""

    id: str
    key: bytes
    digest: bytes


_OnReturn = Callable[[Context, Member, list[str]], Awaitable[None]]
_on_return: list[_OnReturn] = []


def on_return(function: _OnReturn) -> _OnReturn:
    """Registers a function to tell that a token is in use, with the games at which it waits."""
    _on_return.append(function)
    return function


class Caller:
    """Whoever sent this bearer token, or none, from this address."""

    __slots__ = ("address", "digest", "issuer", "key", "member", "revoked", "token")

    def __init__(
        self, token: str | None, address: str = "", key: IdempotencyKey | None = None
    ) -> None:
        self.token, self.address, self.key = token, address, key
        self.digest = None if token is None else digest_of(token)
        self.member: Member | None = None  # as `identify` last found
        self.issuer: bytes | None = None  # the player token that this one stands or falls with
        self.revoked = False

    @property
    def has_player_token(self) -> bool:
        return self.token is not None and self.token.startswith("player_")

    async def identify(self, context: Context) -> Member | None:
        """Look up a player token. Any other token, and one that is not valid, gives None."""
        if self.digest and self.has_player_token:
            self.issuer, self.member = self.digest, await _look_up(context, self.digest)
            self.revoked = self.member is None
        return self.member

    def presume(self, context: Context, batch: Batch) -> bool:
        """In place of `identify`: have the commit check that a known player token still holds.

        False if it cannot. On a cluster, a commit reaches no other shard than its own.
        """
        if not (self.digest and self.has_player_token):
            return True
        if context.db.clustered or not (member := _members.get(self.digest)):
            return False
        batch.require("EXISTS", accounts.TOKEN(self.digest.hex()), 1)
        self.issuer, self.member = self.digest, member
        return True

    async def seen_during(self, context: Context, commit: Awaitable[_Result]) -> _Result:
        """After `presume`: mark the player as online, in the round trip of this commit."""
        if self.member and _mark_is_due(context, self.member.digest):
            return (await asyncio.gather(_look_up(context, self.member.digest), commit))[1]
        return await commit

    async def issued_by(self, context: Context, issuer: bytes | None) -> bool:
        """Whether the caller's seat or host token, which was issued to this token, still holds."""
        self.issuer = issuer
        if issuer and time.monotonic() > _valid_at.get(issuer, 0) + _TRUST_SECONDS:
            self.revoked = await _look_up(context, issuer) is None
        return not self.revoked

    async def check_again(self, context: Context) -> None:
        """For a request that is held open: refuses once its token, or the issuer, is revoked."""
        if self.issuer and not await _look_up(context, self.issuer):
            raise not_valid()

    async def optional_member(self, context: Context) -> Member | None:
        """The caller as a player, or None for one without a token. Any other token is refused."""
        await self.identify(context)
        if (kind := (self.token or "").partition("_")[0]) in ("seat", "host"):
            raise Refusal(
                Code.UNAUTHENTICATED,
                f"A {kind} token serves only its own game. Send a player token here, or none"
                " (on the page /docs: Authorize, then Logout).",
            )
        self.refuse_other_tokens()
        return self.member

    async def require_member(self, context: Context) -> Member:
        if not (member := await self.optional_member(context)):
            raise self.lacking("a player token")
        return member

    def refuse_other_tokens(self) -> None:
        if self.token is not None and not self.member:
            raise not_valid()

    def owner(self, member: Member | None) -> str:
        """Whose turn with the workers, and whose share of memory, the caller's games use."""
        return digest_of(self.address)[:4].hex() + (owner_of(member.key)[8:] if member else "0" * 8)

    def lacking(self, what: str) -> Refusal:
        if self.token is None:
            return Refusal(Code.UNAUTHENTICATED, f"Send {what} as `Authorization: Bearer <token>`.")
        return Refusal(Code.FORBIDDEN, f"This needs {what}.")


def owner_of(key: bytes) -> str:
    """The owner of a player's own jobs. It is a hash, as it can outlast the account."""
    return sha256(key).hexdigest()[:16]


def not_valid() -> Refusal:
    return Refusal(Code.UNAUTHENTICATED, "This token is not valid here. Check it, or send none.")


async def _look_up(context: Context, digest: bytes) -> Member | None:
    """Also marks the player as online, in the same round trip."""
    now = time.monotonic()
    if len(_marked_at) > _MOST_REMEMBERED:
        _marked_at.clear()
        _valid_at.clear()
        _members.clear()
    reading = accounts.read_token(context.db, digest)
    if _mark_is_due(context, digest):
        _marked_at[digest] = now
        token, tables = await asyncio.gather(reading, _mark_seen(context, digest))
    else:
        token, tables = await reading, []
    _valid_at[digest] = now if token else 0
    member = _members[digest] = Member(token.id, token.key or digest, digest) if token else None
    if member and tables:
        with suppress(Unavailable):
            for tell in _on_return:
                await tell(context, member, tables)
    return member


def _mark_is_due(context: Context, digest: bytes) -> bool:
    pause = min(context.settings.presence_seconds / 10, 2)
    return time.monotonic() > _marked_at.get(digest, 0) + pause


async def _mark_seen(context: Context, digest: bytes) -> list[str]:
    """Returns some of the games at which the token waits."""
    names = [kind(digest.hex()) for kind in (accounts.TOKEN, accounts.SEEN, accounts.WAITS_AT)]
    with suppress(Unavailable):  # Reads go on while Redis refuses writes.
        tables = await context.db.run(_MARK_SEEN, names, [context.settings.presence_ms])
        return [game_id.decode() for game_id in tables]
    return []
