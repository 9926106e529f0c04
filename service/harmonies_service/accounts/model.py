"""An account as it is stored."""

from typing import Literal

from msgspec import Struct

from harmonies_engine.ratings import PROVISIONAL_GAMES, Rating
from harmonies_service.migrations import upgrades
from harmonies_service.storage.formats import Format, Stored, StoredValue, unchanged

Challengers = Literal["anyone", "following", "nobody"]


class StoredToken(Stored):
    """Whose token it is."""

    id: str
    key: bytes


class Device(Stored):
    """One of an account's tokens."""

    id: str
    digest: bytes
    label: str | None
    created_at: int
    identity: str | None = None  # the id of the one with which it signed in


class Identity(StoredValue, frozen=True):
    """Who the player is to an OpenID provider."""

    id: str
    issuer: str
    subject: str


class LinkCode(Stored):
    digest: bytes
    made_by: bytes  # a token's hash; empty for a moderator
    expires_at: int


class Account(Stored, kw_only=True):
    id: str
    key: bytes
    name: str
    bot: bool = False
    tokens: list[Device]
    links: list[LinkCode] = []  # noqa: RUF012 (msgspec copies it)
    recovery: bytes | None = None  # the hash of the code
    recovery_made_at: int | None = None
    recovery_made_by: str | None = None  # a device's id
    blocks: list[str] = []  # noqa: RUF012
    rating: Rating = Rating()
    unvouched_games: int = 0  # those of the rating's games that do not count towards being listed
    rated_at: int = 0  # the end of the last rated game, if it is known
    lapsed: bool = False  # That game is too long ago for the leaderboard.
    identities: tuple[Identity, ...] = ()
    challenges: Challengers = "anyone"
    banned: bool = False
    unranked: bool = False
    renamed_at: int = 0  # by a moderator
    deleted: bool = False  # It has no tokens, and a job is erasing the rest.

    @property
    def may_rank(self) -> bool:
        return not (self.banned or self.unranked or self.deleted)

    @property
    def provisional(self) -> bool:
        """Whether the leaderboard leaves the player out. The rating alone cannot tell."""
        return self.rating.games - self.unvouched_games < PROVISIONAL_GAMES


TOKEN_FORMAT = Format(StoredToken, unchanged, upgrades.token_to_format_3)
ACCOUNT_FORMAT = Format(Account, upgrades.account_to_format_2)


class Member(Struct, frozen=True):
    """A player on one device: their id and account key, and the hash of that device's token."""

    id: str
    key: bytes
    digest: bytes
