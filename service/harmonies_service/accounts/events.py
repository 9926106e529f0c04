"""What features can learn of accounts."""

from msgspec import Struct

from harmonies_service.accounts.model import Account, Member
from harmonies_service.jobs.outbox import Event
from harmonies_service.storage.transaction import Batch


class AccountAdded(Struct, frozen=True):
    """For hooks: the batch stores a new account, or follows the import or migration of one."""

    batch: Batch
    account: Account


class AccountChanged(Struct, frozen=True):
    """For hooks: the batch changes what a list goes by, such as the name or the rating."""

    batch: Batch
    before: Account
    after: Account


class AccountClosed(Struct, frozen=True):
    """For hooks: the batch deletes the account. What need not stop at once awaits PlayerDeleted."""

    batch: Batch
    account: Account


class DeviceRevoked(Struct, frozen=True):
    """For hooks: the batch revokes the token with this hash."""

    batch: Batch
    account: Account
    digest: bytes


class DeviceActive(Struct, frozen=True):
    """For hooks: the device is making requests. It comes every few seconds at most."""

    member: Member


class PlayerBlocked(Struct, frozen=True):
    """For hooks: the player with this key has blocked the other. It comes again with a retry."""

    key: bytes
    other: bytes


class DataRequested(Struct, frozen=True):
    """For hooks: each feature adds to `data` what it stores about the player, and no secret."""

    account: Account
    data: dict[str, object]


class PlayerEvent(Event, frozen=True):
    """Something that happened to an account. It may have changed again by the delivery."""

    id: str
    key: bytes


class PlayerDeleted(PlayerEvent, frozen=True, tag="player_deleted"):
    """Each feature erases what it stores about the player.

    It comes again a few seconds later, for what requests that were under way have added.
    """


class PlayerBanned(PlayerEvent, frozen=True, tag="player_banned"):
    """Each feature ends what others would otherwise wait for."""


class NameReplaced(PlayerEvent, frozen=True, tag="name_replaced"):
    """A moderator has renamed the player. Each copy of an earlier name is to follow."""
