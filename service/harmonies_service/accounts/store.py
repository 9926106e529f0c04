"""Players' accounts and tokens.

An account, its tokens and all else that is a player's lie in one shard, under the account's `key`.
That is the player's id, unless an `alias` gives another.
"""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from copy import copy
from typing import TypeVar

from harmonies_service.accounts.events import AccountChanged, DeviceRevoked
from harmonies_service.accounts.model import (
    ACCOUNT_FORMAT,
    TOKEN_FORMAT,
    Account,
    Device,
    StoredToken,
)
from harmonies_service.context import Context
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import keys, tombstones
from harmonies_service.storage.database import Database
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.receipts import Receipt
from harmonies_service.storage.transaction import Batch, transact

_Result = TypeVar("_Result")


TOKEN = KeyKind("player:HASH", "whose token it is")
# A banned player's tokens lie here instead, so that every check of a token is one of the ban too.
BANNED_TOKEN = KeyKind("banned:HASH", "that a token is a banned player's")
ACCOUNT = KeyKind("account:PLAYER", "a player's name, tokens, codes, identities and blocks")
ALIAS = KeyKind("alias:ID", "a player's account key, where that is not their id")


def shard_of(key: bytes) -> str:
    return keys.shard_of(key.hex())


def read_token(db: Database, digest: bytes) -> Awaitable[StoredToken | None]:
    return db.read(TOKEN(digest.hex()), TOKEN_FORMAT)


async def read(db: Database, key: bytes) -> Account | None:
    """None for a player who is deleted."""
    account = await db.read(ACCOUNT(key.hex()), ACCOUNT_FORMAT)
    return None if account is None or account.deleted else account


async def find(db: Database, player_id: str) -> Account | None:
    return await read(db, await key_of(db, player_id))


async def key_of(db: Database, player_id: str) -> bytes:
    return await db.call("GET", ALIAS(player_id)) or bytes.fromhex(player_id)


async def id_of(db: Database, key: bytes) -> str:
    aliased = None if re.fullmatch(keys.ID_PATTERN, key.hex()) else await read(db, key)
    return aliased.id if aliased else key.hex()


async def require(db: Database, player_id: str) -> Account:
    if not (account := await find(db, player_id)):
        raise no_such_player()
    return account


def no_such_player() -> Refusal:
    return Refusal(Code.NOT_FOUND, "No player has this id.")


async def update(
    db: Database,
    key: bytes,
    decide: Callable[[Account | None, Batch], Awaitable[_Result]],
    receipt: Receipt[_Result] | None = None,
) -> _Result:
    """`transact` on an account. `decide` gets None for a player who is deleted."""

    async def load_and_decide(batch: Batch) -> _Result:
        account = await batch.load(db, ACCOUNT(key.hex()), ACCOUNT_FORMAT)
        return await decide(None if account is None or account.deleted else account, batch)

    return await transact(db, shard_of(key), load_and_decide, receipt)


def write(batch: Batch, account: Account) -> None:
    batch.put(ACCOUNT(account.key.hex()), ACCOUNT_FORMAT, account)


@asynccontextmanager
async def changing(context: Context, batch: Batch, account: Account) -> AsyncIterator[None]:
    """Store the fields that the block sets, and have the features' lists follow."""
    before = copy(account)
    yield
    write(batch, account)
    if before.banned != account.banned:
        for device in account.tokens:
            _store_token(batch, account, device)
            batch.add("DEL", _token_key(before, device))
            batch.wake(token_channel(device.digest))
    await context.announce(AccountChanged(batch, before, account))


def add_token(batch: Batch, account: Account, device: Device) -> None:
    account.tokens.append(device)
    _store_token(batch, account, device)


def _store_token(batch: Batch, account: Account, device: Device) -> None:
    record = TOKEN_FORMAT.pack(StoredToken(account.id, account.key))
    batch.add("SET", _token_key(account, device), record)


def _token_key(account: Account, device: Device) -> str:
    return (BANNED_TOKEN if account.banned else TOKEN)(device.digest.hex())


async def revoke(context: Context, batch: Batch, account: Account, device: Device) -> None:
    """The token goes, and with it all that it made."""
    account.tokens.remove(device)
    account.links = [link for link in account.links if link.made_by != device.digest]
    batch.add("DEL", _token_key(account, device))
    tombstones.add(batch, "token", device.digest.hex())
    batch.wake(token_channel(device.digest))
    await context.announce(DeviceRevoked(batch, account, device.digest))


def token_channel(digest: bytes) -> str:
    """Wakes whoever waits with this token, once it is revoked or banned."""
    return keys.channel("token", digest.hex())
