"""Taking games, players and receipts out of one Redis, and putting them into another.

Lists of games and due work are rebuilt from the games. Hints and rate counts are left behind.
"""

import re
from collections.abc import AsyncIterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from harmonies_service.store import keys, tables
from harmonies_service.store.batch import Batch, Conflict
from harmonies_service.store.codec import damaged, unpack
from harmonies_service.store.database import Database
from harmonies_service.store.errors import TooNew, Unreadable
from harmonies_service.store.records import PlayerProfile, Table

Fate = Literal["written", "already there", "further on there", "different there"]

_KEYS_A_PAGE = 200
_KEY = re.compile(rf"{keys.PREFIX}\{{([0-9a-f])\}}:(game|player|receipt):([0-9a-f:]+)".encode())


class StoredGame(Struct, frozen=True, tag="game", tag_field="kind"):
    id: Annotated[str, Meta(pattern=f"^{keys.GAME_ID_PATTERN}$")]
    state: bytes
    log: list[bytes]


class StoredPlayer(Struct, frozen=True, tag="player", tag_field="kind"):
    id: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]  # the hash of the token
    profile: bytes


class StoredReceipt(Struct, frozen=True, tag="receipt", tag_field="kind"):
    """With these, a request that is sent again after the move is still applied once."""

    id: Annotated[str, Meta(pattern="^[0-9a-f:]+$")]
    shard: Annotated[str, Meta(pattern="^[0-9a-f]$")]
    expires_at: Annotated[int, Meta(gt=0)]
    sealed: bytes


Item = StoredGame | StoredPlayer | StoredReceipt


class Place(Struct, frozen=True):
    shard: str
    kind: str
    id: str


async def count_keys(db: Database) -> int:
    return sum([await master.call("DBSIZE") async for master in db.masters()])


async def scan(db: Database) -> AsyncIterator[tuple[int, list[Place]]]:
    """Page by page, how many keys were passed and the items among them."""
    seen: set[bytes] = set()  # SCAN may give a key twice. Receipts are too many to remember.
    async for master in db.masters():
        cursor = None
        while cursor != 0:
            cursor, page = await master.call("SCAN", cursor or 0, "COUNT", _KEYS_A_PAGE)
            found = [match for key in page if key not in seen and (match := _KEY.fullmatch(key))]
            seen.update(match[0] for match in found if match[2] != b"receipt")
            yield len(page), [Place(*map(bytes.decode, match.groups())) for match in found]


async def take(db: Database, place: Place) -> Item | None:
    """None if it has gone meanwhile."""
    item: Item | None
    if place.kind == "game":
        state, log = await tables.read_stored(db, place.id)
        item = None if state is None else StoredGame(place.id, state, log)
    elif place.kind == "player":
        profile = await db.call("GET", keys.player(bytes.fromhex(place.id)))
        item = None if profile is None else StoredPlayer(place.id, profile)
    else:
        key = keys.receipt(place.shard, place.id)
        sealed, expiry = await db.call_each([("GET", key), ("PEXPIRETIME", key)])
        item = StoredReceipt(place.id, place.shard, expiry, sealed) if expiry > 0 else None
    if item:
        check(item)
    return item


def check(item: Item) -> None:
    """Raise Unreadable unless this release can read all of it."""
    if isinstance(item, StoredGame):
        if tables.verified(item.state, item.log).id != item.id:
            raise damaged()
    elif isinstance(item, StoredPlayer):
        unpack(item.profile, PlayerProfile)


async def put(db: Database, item: Item, *, replace_damaged: bool) -> Fate:
    """Add the item, or the moves that the store lacks. Unreadable: what is there is in the way."""
    try:
        return await _put(db, item)
    except Unreadable as error:
        if isinstance(error, TooNew) or not replace_damaged:
            raise
    if isinstance(item, StoredGame):
        await db.call("DEL", keys.state(item.id), keys.log(item.id))
    elif isinstance(item, StoredPlayer):
        await db.call("DEL", keys.player(bytes.fromhex(item.id)))
    return await _put(db, item)


async def _put(db: Database, item: Item) -> Fate:
    if isinstance(item, StoredGame):
        return await _put_game(db, item)
    if isinstance(item, StoredPlayer):
        key = keys.player(bytes.fromhex(item.id))
        if (there := await db.call("GET", key)) is not None:
            check(StoredPlayer(item.id, there))
        written = await db.call("SET", key, item.profile, "NX")
    else:
        key = keys.receipt(item.shard, item.id)
        written = await db.call("SET", key, item.sealed, "NX", "PXAT", item.expires_at)
    return "written" if written else "already there"


async def _put_game(db: Database, game: StoredGame) -> Fate:
    while True:
        state, log = await tables.read_stored(db, game.id)
        before = None if state is None and not log else tables.verified(state or b"", log)
        if log[: len(game.log)] != game.log[: len(log)]:
            return "different there"
        if len(log) >= len(game.log):
            return "already there" if len(log) == len(game.log) else "further on there"
        batch = Batch(keys.shard_of(game.id))
        tables.restore(batch, before, unpack(game.state, Table), game.log[len(log) :])
        try:
            await batch.commit(db)
        except Conflict:
            continue
        return "written"
