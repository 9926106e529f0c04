"""What features can add to a player."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from harmonies_service.accounts.model import Account
from harmonies_service.features.players.schemas import Profile


class ProfilesRead(Struct, frozen=True):
    """For hooks, which fill in their fields. A built-in bot has no entry in `accounts`."""

    profiles: Sequence[Profile]
    accounts: Mapping[str, Account]
