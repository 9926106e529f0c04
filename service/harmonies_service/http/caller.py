"""Who sent a request, and the secrets that prove it."""

import secrets
from hashlib import sha256
from hmac import compare_digest
from typing import Literal

from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.http.idempotency import IdempotencyKey
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import tokens


def new_secret(kind: Literal["seat", "host", "invite", "player"]) -> str:
    return f"{kind}_{secrets.token_urlsafe(24)}"


def digest_of(secret: str) -> bytes:
    # Secrets are long and random, so a fast hash is enough.
    return sha256(secret.encode()).digest()


def opens(digest: bytes | None, stored: bytes | None) -> bool:
    return digest is not None and stored is not None and compare_digest(digest, stored)


class Member(Struct, frozen=True):
    """A caller with a lasting player token."""

    digest: bytes
    name: str


class Caller:
    """Whoever sent this bearer token, or none, from this address."""

    __slots__ = ("address", "digest", "key", "token")

    def __init__(
        self, token: str | None, address: str = "", key: IdempotencyKey | None = None
    ) -> None:
        self.token, self.address, self.key = token, address, key
        self.digest = None if token is None else digest_of(token)

    async def member(self, context: Context) -> Member | None:
        """The caller as a player, or None for one without a token. Any other token is refused."""
        if self.token is None or self.digest is None:
            return None
        stored = (
            await tokens.read(context.db, self.digest) if self.token.startswith("player_") else None
        )
        if stored is None:
            raise Refusal(
                Code.UNAUTHENTICATED, "This token is not valid here. Check it, or send none."
            )
        return Member(self.digest, stored.name)

    async def require_member(self, context: Context) -> Member:
        if not (member := await self.member(context)):
            raise self.lacking("a player token")
        return member

    def owner(self, member: Member | None) -> str:
        """Whose turn with the workers, and whose share of memory, the caller's games use."""
        return (digest_of(self.address)[:4] + (member.digest[:4] if member else bytes(4))).hex()

    def lacking(self, what: str) -> Refusal:
        if self.token is None:
            return Refusal(Code.UNAUTHENTICATED, f"Send {what} as `Authorization: Bearer <token>`.")
        return Refusal(Code.FORBIDDEN, f"This needs {what}.")
