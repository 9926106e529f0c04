"""Finding players by the start of their names."""

import asyncio
import re
import unicodedata
from itertools import chain

from msgspec.structs import asdict

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import AccountAdded, AccountChanged, AccountClosed
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.moderation.schemas import ModeratedPlayer, ModeratedPlayerPage
from harmonies_service.features.players import devices
from harmonies_service.features.players.profiles import profile
from harmonies_service.features.sign_in import identities
from harmonies_service.storage import keys
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

NAMES = KeyKind("names", "players by their names")
CURSOR_PATTERN = "([0-9a-f]{2}){1,2000}"
_LONGEST_BYTES = 1000


async def enter(context: Context, added: AccountAdded) -> None:
    _add(added.batch, added.account)


async def move(context: Context, changed: AccountChanged) -> None:
    if changed.before.name != changed.after.name:
        changed.batch.add("ZREM", NAMES.in_shard(changed.batch.shard), _entry(changed.before))
        _add(changed.batch, changed.after)


async def strike_off(context: Context, closed: AccountClosed) -> None:
    closed.batch.add("ZREM", NAMES.in_shard(closed.batch.shard), _entry(closed.account))


async def search(
    context: Context, text: str, cursor: str | None, limit: int
) -> ModeratedPlayerPage:
    db, wanted = context.db, _folded(text)
    if re.fullmatch(keys.ID_PATTERN.encode(), wanted) and (
        account := await accounts.find(db, wanted.decode())
    ):
        return ModeratedPlayerPage([await view(context, account)], None)
    start = b"(" + max(bytes.fromhex(cursor or ""), wanted)
    # No byte of UTF-8 is as high as the last one here.
    span = (start, b"(" + wanted + b"\xff", "BYLEX", "LIMIT", 0, limit + 1)
    parts = await db.call_each([("ZRANGE", NAMES.in_shard(s), *span) for s in keys.SHARDS])
    entries = sorted(chain.from_iterable(parts))[: limit + 1]
    ids = [entry.rpartition(b"\0")[2].decode() for entry in entries[:limit]]
    found = await asyncio.gather(*(accounts.find(db, player_id) for player_id in ids))
    players = await asyncio.gather(*(view(context, each) for each in filter(None, found)))
    return ModeratedPlayerPage(players, entries[limit - 1].hex() if entries[limit:] else None)


async def view(context: Context, account: Account) -> ModeratedPlayer:
    return ModeratedPlayer(
        **asdict(await profile(context, account)),
        banned=account.banned,
        unranked=account.unranked,
        devices=(await devices.listed(context, account, None)).tokens,
        identities=identities.listed(account).identities,
    )


def _add(batch: Batch, account: Account) -> None:
    if not account.deleted:
        batch.add("ZADD", NAMES.in_shard(batch.shard), 0, _entry(account))


def _entry(account: Account) -> bytes:
    return _folded(account.name) + b"\0" + account.id.encode()


def _folded(text: str) -> bytes:
    return unicodedata.normalize("NFKC", text).casefold().strip().encode()[:_LONGEST_BYTES]
