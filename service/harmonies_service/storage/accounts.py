"""Players' accounts and tokens, which every feature needs in order to know its caller.

An account, its tokens and all else that is a player's lie in one shard, under the account's `key`.
That is the player's id or, for a player of release 1.0, the hash of their first token, which is
what that release put in their seats and indexes.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from harmonies_engine.ratings import Rating
from harmonies_service.storage import keys
from harmonies_service.storage.backup import copied
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import Unavailable
from harmonies_service.storage.formats import Format, Stored, unchanged
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch, Conflict

_Result = TypeVar("_Result")
_MAX_TRIES = 50


class StoredToken(Stored):
    """Whose token it is. One of release 1.0 has a `name`, and its own hash is the key."""

    id: str
    key: bytes = b""
    name: str = ""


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
    blocks: list[str] = []  # noqa: RUF012
    rating: Rating = Rating()
    last_rated: str = (
        ""  # a game's id, or two games with one result would pass for a repeated commit
    )
    deleted: bool = False  # It has no tokens, and a job is erasing the rest.


TOKEN_FORMAT, ACCOUNT_FORMAT = Format(StoredToken, unchanged), Format(Account)
# What features rebuild for an imported account.
on_import: list[Callable[[Batch, Account], None]] = []


def _imported(batch: Batch, key: str, values: Sequence[bytes]) -> None:
    batch.expect(ACCOUNT(key), values[0])
    for rebuild in on_import:
        rebuild(batch, ACCOUNT_FORMAT.unpack(values[0]))


TOKEN = KeyKind("player:HASH", "whose token it is", backup=copied("token", TOKEN_FORMAT))
ACCOUNT = KeyKind(
    "account:PLAYER",
    "a player's name, tokens, codes and blocks",
    backup=copied("player", ACCOUNT_FORMAT, _imported),
)
ALIAS = KeyKind("alias:ID", "the key of a player of release 1.0", backup=copied("alias key"))
SEEN = KeyKind("seen:HASH", "that a token was used a moment ago", backup=None)
WAITS_AT = KeyKind("waits-at:HASH", "the tables at which a token waits to be matched", backup=None)


def shard_of(key: bytes) -> str:
    return keys.shard_of(key.hex())


async def read_token(db: Database, digest: bytes) -> StoredToken | None:
    blob = await db.call("GET", TOKEN(digest.hex()))
    return None if blob is None else TOKEN_FORMAT.unpack(blob)


async def read(db: Database, key: bytes) -> Account | None:
    """None for a player who is deleted."""
    account, _ = await load(db, key)
    return None if account is None or account.deleted else account


async def find(db: Database, player_id: str) -> Account | None:
    return await read(db, await key_of(db, player_id))


async def key_of(db: Database, player_id: str) -> bytes:
    return await db.call("GET", ALIAS(player_id)) or bytes.fromhex(player_id)


async def id_of(db: Database, key: bytes) -> str | None:
    """Writes nothing, so it also serves while Redis is read-only."""
    account, token = await db.call("MGET", ACCOUNT(key.hex()), TOKEN(key.hex()))
    return ACCOUNT_FORMAT.unpack(account).id if account else token and TOKEN_FORMAT.unpack(token).id


async def load(db: Database, key: bytes) -> tuple[Account | None, bytes]:
    """The account, even if deleted, and its bytes for `Batch.expect`.

    A player of release 1.0 gets an account when one is first asked for.
    """
    blob, first_token = await db.call("MGET", ACCOUNT(key.hex()), TOKEN(key.hex()))
    if blob is None and first_token is not None:
        return await _adopt(db, key, first_token)
    return (None, b"") if blob is None else (ACCOUNT_FORMAT.unpack(blob), blob)


async def update(
    db: Database, key: bytes, decide: Callable[[Account | None, Batch], Awaitable[_Result]]
) -> _Result:
    """Let `decide` commit a batch, which lands only while the account is as it was read.

    `decide` gets None for a player who is deleted, and runs again after losing a race.
    """
    for _ in range(_MAX_TRIES):
        account, blob = await load(db, key)
        batch = Batch(shard_of(key))
        batch.expect(ACCOUNT(key.hex()), blob)
        try:
            return await decide(None if account is None or account.deleted else account, batch)
        except Conflict:
            continue
    raise Unavailable("too many requests race for one account")


def write(batch: Batch, account: Account) -> None:
    batch.add("SET", ACCOUNT(account.key.hex()), ACCOUNT_FORMAT.pack(account))


def add_token(batch: Batch, account: Account, device: Device) -> None:
    account.tokens.append(device)
    batch.add(
        "SET", TOKEN(device.digest.hex()), TOKEN_FORMAT.pack(StoredToken(account.id, account.key))
    )


def revoke(batch: Batch, account: Account, device: Device) -> None:
    account.tokens.remove(device)
    account.links = [link for link in account.links if link.made_by != device.digest]
    for kind in (TOKEN, SEEN, WAITS_AT):
        batch.add("DEL", kind(device.digest.hex()))
    batch.wake(token_channel(device.digest))


def token_channel(digest: bytes) -> str:
    """Wakes whoever waits with this token, once it is revoked."""
    return keys.channel("token", digest.hex())


async def either_blocks(db: Database, one: bytes, other: bytes) -> bool:
    first, second = await read(db, one), await read(db, other)
    return bool(first and second and (first.id in second.blocks or second.id in first.blocks))


async def _adopt(db: Database, key: bytes, blob: bytes) -> tuple[Account | None, bytes]:
    token = TOKEN_FORMAT.unpack(blob)
    seconds, _ = await db.call("TIME")
    account = Account(id=token.id, key=key, name=token.name, tokens=[])
    batch = Batch(shard_of(key))
    batch.expect(ACCOUNT(key.hex()), b"")
    batch.expect(TOKEN(key.hex()), blob)
    add_token(batch, account, Device(keys.new_id(), key, None, int(seconds) * 1000))
    write(batch, account)
    try:
        await db.call("SET", ALIAS(token.id), key)
        await batch.commit(db)
    except Conflict:
        return await load(db, key)
    return account, ACCOUNT_FORMAT.pack(account)
