"""Secrets, and what their holders may see and do."""

import secrets
from hashlib import sha256
from hmac import compare_digest
from typing import Literal

from msgspec import Struct

from harmonies_service.clock import now_ms
from harmonies_service.games.context import Context
from harmonies_service.games.refusal import Refusal, no_such_game
from harmonies_service.store import players
from harmonies_service.store.records import PlayerProfile, Table


def new_secret(kind: Literal["seat", "host", "invite", "player"]) -> str:
    return f"{kind}_{secrets.token_urlsafe(24)}"


def digest_of(secret: str) -> bytes:
    # Secrets are long and random, so a fast hash is enough.
    return sha256(secret.encode()).digest()


def opens(digest: bytes | None, stored: bytes | None) -> bool:
    return digest is not None and stored is not None and compare_digest(digest, stored)


class Caller:
    """Whoever sent this bearer token, or none."""

    __slots__ = ("digest", "token")

    def __init__(self, token: str | None) -> None:
        self.token = token
        self.digest = None if token is None else digest_of(token)

    def seat_at(self, table: Table) -> int | None:
        if self.digest:
            for seat, sitter in enumerate(table.seats):
                if opens(self.digest, sitter.token) or opens(self.digest, sitter.player):
                    return seat
        return None

    def hosts(self, table: Table) -> bool:
        return opens(self.digest, table.host)


class Member(Struct, frozen=True):
    """A caller with a lasting player token."""

    digest: bytes
    name: str


class Visit(Struct, frozen=True):
    """A game, and the seat of a caller who may see it."""

    table: Table
    seat: int | None


def alive(table: Table | None) -> Table:
    """A game counts as gone once it expires, even before a worker has erased it."""
    if table is None or table.expires_at <= now_ms():
        raise no_such_game()
    return table


async def admit(context: Context, table: Table | None, caller: Caller) -> Visit:
    table = alive(table)
    seat = caller.seat_at(table)
    if seat is None and not caller.hosts(table):
        if table.options.visibility == "private":
            raise no_such_game()
        await member_of(context, caller)
    return Visit(table, seat)


async def member_of(context: Context, caller: Caller) -> Member | None:
    """The caller as a player, or None for one without a token. Any other token is refused."""
    if caller.token is None or caller.digest is None:
        return None
    profile: PlayerProfile | None = None
    if caller.token.startswith("player_"):
        profile = await players.read(context.db, caller.digest)
    if profile is None:
        raise Refusal("unauthenticated", "This token is not valid here. Check it, or send none.")
    return Member(caller.digest, profile.name)


def require_seat(visit: Visit, caller: Caller) -> int:
    if visit.seat is None:
        raise lacking(caller, "the token of a seat in this game")
    return visit.seat


def lacking(caller: Caller, what: str) -> Refusal:
    if caller.token is None:
        return Refusal("unauthenticated", f"Send {what} as `Authorization: Bearer <token>`.")
    return Refusal("forbidden", f"This needs {what}.")
