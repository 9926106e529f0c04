"""An account as it is stored."""

from msgspec import Struct

from harmonies_engine.ratings import PROVISIONAL_GAMES, Rating
from harmonies_service.migrations import upgrades
from harmonies_service.storage.formats import Format, Stored, unchanged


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


class LinkCode(Stored):
    digest: bytes
    made_by: bytes  # a token's hash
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
    deleted: bool = False  # It has no tokens, and a job is erasing the rest.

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
