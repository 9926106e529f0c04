"""Importing a player: whole, in one commit, and only into a Redis that has never known them."""

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import AccountAdded
from harmonies_service.accounts.model import ACCOUNT_FORMAT, TOKEN_FORMAT, Account
from harmonies_service.backups import kinds
from harmonies_service.backups.kinds import Copy, Fate
from harmonies_service.context import Context
from harmonies_service.features.players.deleting import delete_player
from harmonies_service.importing.contents import Unit, backup_of, deletion_in
from harmonies_service.installed import BACKUPS
from harmonies_service.jobs import outbox
from harmonies_service.storage import keys, tombstones
from harmonies_service.storage.errors import TooNew, Unreadable
from harmonies_service.storage.transaction import Batch, transact


async def restore(context: Context, unit: Unit, *, replace_damaged: bool) -> Fate:
    """A deleted player is left to `erase_again`."""
    db, record = context.db, unit.find(accounts.ACCOUNT)

    async def decide(batch: Batch) -> Fate:
        if not (account := _account_in(unit)):
            return "left out"
        batch.guard(_key(unit), there := await db.call("GET", _key(unit)))
        if await is_deleted(context, unit):
            return "left out" if account.deleted else "deleted there"
        if there is not None and not _is_damaged(there, tolerated=replace_damaged):
            return "already there"
        if not record:  # The migration makes an account of this token.
            return await kinds.add(
                context, batch, backup_of(accounts.TOKEN(unit.name)), _token(unit)
            )
        for device in list(account.tokens):
            lost = there is not None and not await accounts.read_token(db, device.digest)
            if lost or await tombstones.has(db, "token", device.digest.hex()):
                await accounts.revoke(context, batch, account, device)
        if there is None:
            await _add_all(context, batch, unit, account)
        accounts.write(batch, account)
        if account == _account_in(unit):
            # As it was, so that the release that wrote it can read it.
            batch.records[record.key], batch.proof = record.values[0], ()
        await context.announce(AccountAdded(batch, account))
        return "written"

    return await transact(db, keys.shard_of(unit.name), decide)


async def is_deleted(context: Context, unit: Unit) -> bool:
    """In the file, or in Redis."""
    if not (account := _account_in(unit)):
        return False
    return account.deleted or await tombstones.has(context.db, "player", unit.name)


async def erase_again(context: Context, unit: Unit) -> None:
    """Other lines may have brought a deleted player's name back, so their deletion is run again.

    It gets the lists that lead to those lines, and nothing that gives access.
    """
    db, old = context.db, _account_in(unit)
    assert old
    if await accounts.read(db, old.key):
        await delete_player(context, None, old.key)

    async def decide(batch: Batch) -> None:
        there = await batch.load(db, _key(unit), ACCOUNT_FORMAT)
        blocks = list(dict.fromkeys([*old.blocks, *(there.blocks if there else ())]))
        account = Account(id=old.id, key=old.key, name="", tokens=[], blocks=blocks, deleted=True)
        await _add_all(context, batch, unit, account)
        accounts.write(batch, account)
        tombstones.add(batch, "player", unit.name)
        await context.announce(AccountAdded(batch, account))

    await transact(db, keys.shard_of(unit.name), decide)


async def end_if_void(context: Context, key: str) -> None:
    """End an account or a means of access in Redis that should not be there.

    A file can tell of a revocation or a deletion that Redis has missed, and an account that
    replaces a damaged one does not list what came later. Nobody could revoke that.
    """
    db, (kind, name) = context.db, keys.split(key)
    if kind == accounts.ACCOUNT.name and await tombstones.has(db, "player", name):
        if await accounts.read(db, bytes.fromhex(name)):
            await delete_player(context, None, bytes.fromhex(name))
        return
    backup = BACKUPS.get(kind)
    if not (backup and backup.holder and isinstance(copy := await backup.take(db, key), Copy)):
        return
    holder = backup.holder(copy)

    async def decide(account: Account | None, batch: Batch) -> None:
        assert holder.secret
        device = (
            next((d for d in account.tokens if d.digest == copy.name), None) if account else None
        )
        if account and device and await tombstones.has(db, "token", name):
            await accounts.revoke(context, batch, account, device)
            accounts.write(batch, account)
        elif not (account and _lists(account, holder.secret)):
            batch.add("DEL", key)

    # A token that the migration has yet to reach has no account.
    if holder.secret and (kind != accounts.TOKEN.name or TOKEN_FORMAT.unpack(copy.values[0]).key):
        await accounts.update(db, holder.key, decide)


def _lists(account: Account, secret: bytes) -> bool:
    """Whichever field keeps the hash of a token or a code, the record has its bytes."""
    return secret in ACCOUNT_FORMAT.pack(account)


async def _add_all(context: Context, batch: Batch, unit: Unit, account: Account) -> None:
    """All but the account. It decides on access, since an earlier release's file may disagree."""
    for copy in unit.copies:
        backup = backup_of(copy.key)
        secret = backup.holder(copy).secret if backup.holder else None
        if copy.key == _key(unit) or keys.split(copy.key)[0] == accounts.TOKEN.name:
            continue
        if secret and (
            not _lists(account, secret) or await tombstones.has(context.db, "token", secret.hex())
        ):
            continue
        if keys.shard_of_key(copy.key) == batch.shard:
            await kinds.add(context, batch, backup, copy)
        else:
            await kinds.put(context, backup, copy)
    devices, account.tokens = account.tokens, []
    for device in devices:
        accounts.add_token(batch, account, device)


def _account_in(unit: Unit) -> Account | None:
    """Without its record, as much of it as an erasure needs."""
    key = bytes.fromhex(unit.name)
    if record := unit.find(accounts.ACCOUNT):
        return ACCOUNT_FORMAT.unpack(record.values[0])
    if (entries := unit.find(outbox.ENTRIES)) and (deletion := deletion_in(entries)):
        return Account(id=deletion.id, key=key, name="", tokens=[], deleted=True)
    if (copy := unit.find(accounts.TOKEN)) and not (
        token := TOKEN_FORMAT.unpack(copy.values[0])
    ).key:
        return Account(id=token.id, key=key, name="", tokens=[])
    return None


def _is_damaged(record: bytes, *, tolerated: bool) -> bool:
    try:
        ACCOUNT_FORMAT.unpack(record)
    except Unreadable as error:
        if isinstance(error, TooNew) or not tolerated:
            raise
        return True
    return False


def _token(unit: Unit) -> Copy:
    copy = unit.find(accounts.TOKEN)
    assert copy
    return copy


def _key(unit: Unit) -> str:
    return accounts.ACCOUNT(unit.name)
