"""How one kind of key goes into an export, and comes back."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from harmonies_service.context import Context
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.errors import TooNew, Unreadable, damaged
from harmonies_service.storage.formats import Format
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch, transact

Fate = Literal[
    "written", "already there", "further on there", "deleted there", "left out",
    "behind there", "different there", "unreadable there",
]  # fmt: skip

# The command that adds one member, and how many of a copy's values it takes.
_WRITES = {
    "string": ("SET", 1),
    "list": ("RPUSH", 1),
    "set": ("SADD", 1),
    "hash": ("HSETNX", 2),
    "zset": ("ZADD", 2),
    "stream": ("XADD", 3),
}

_TAKE = Script(
    """
local kind = redis.call('TYPE', KEYS[1]).ok
if kind == 'none' then return false end
local read = {string = {'MGET'}, list = {'LRANGE', 0, -1}, set = {'SMEMBERS'}, hash = {'HGETALL'},
              zset = {'ZRANGE', 0, -1, 'WITHSCORES'}, stream = {'XRANGE', '-', '+'}}
local values = redis.call(read[kind][1], KEYS[1], unpack(read[kind], 2))
if kind == 'stream' then -- Our entries have one field each.
    local flat = {}
    for n, entry in ipairs(values) do
        flat[3 * n - 2], flat[3 * n - 1], flat[3 * n] = entry[1], entry[2][1], entry[2][2]
    end
    values = flat
end
if #values == 0 then return false end
return {kind, redis.call('PEXPIRETIME', KEYS[1]), values}
""",
    writes=False,
)


class Line(Struct, frozen=True, tag_field="kind"):
    """One line of an export."""

    id: str

    @property
    def key(self) -> str:
        """The key that it came from, whose kind knows how to put it back."""
        return keys.PREFIX + self.id

    def upgraded(self) -> "Line":
        """The line as today's exports have it."""
        return self


class Copy(Line, frozen=True, tag="key"):
    """A key with its values, as Redis lists them."""

    type: Literal["string", "list", "set", "hash", "zset", "stream"]
    expires_at: int  # -1: never
    values: Annotated[list[bytes], Meta(min_length=1)]

    @property
    def name(self) -> bytes:
        """The id or the hash with which its key ends."""
        return bytes.fromhex(self.id.rpartition(":")[2])


class Holder(Struct, frozen=True):
    """An account key. A key that gives access names the `secret` that the account must list."""

    key: bytes
    secret: bytes | None = None


Then = Callable[[Context, Batch, str, bytes], Awaitable[None]]
Merge = Callable[[Context, Copy], Awaitable[Fate]]


class Backup(Struct, frozen=True):
    """A kind whose layout goes on with PLAYER or GAME is imported with that player or that game."""

    label: str  # what reports call one
    line: type[Line]
    take: Callable[[Database, str], Awaitable[Line | None]]  # None if the key has gone meanwhile
    check: Callable[[Any], object]  # raises Unreadable unless this release can read the line
    then: Then | None = None
    holder: Callable[[Copy], Holder] | None = None
    merge: Merge | None = None
    lasts_ms: int | None = None
    part_of: KeyKind | None = None


def copied(
    label: str,
    record: Format[Any] | None = None,
    then: Then | None = None,
    *,
    holder: Callable[[Copy], Holder] | None = None,
    merge: Merge | None = None,
    lasts_ms: int | None = None,
    part_of: KeyKind | None = None,
) -> Backup:
    """The backup of keys that are copied as they are. `record` is the format of a string's value.

    `then` adds what follows from a key to the batch that imports it, from the end of its name and
    its first value. `holder` says whose key it is, if its name does not. `merge` is called after
    all players and games, for a key of a player whom Redis has already, or for one of nobody's in
    place of copying it. With `lasts_ms` the key's life begins anew. Keys that are `part_of` a
    record with their id, and that record, come in together or not at all.
    """

    def check(copy: Copy) -> None:
        if record:
            record.unpack(copy.values[0])

    return Backup(label, Copy, _take_copy, check, then, holder, merge, lasts_ms, part_of)


async def _take_copy(db: Database, key: str) -> Copy | None:
    if not (found := await db.run(_TAKE, [key])):
        return None
    return Copy(key.removeprefix(keys.PREFIX), found[0].decode(), found[1], found[2])


async def add(context: Context, batch: Batch, backup: Backup, copy: Copy) -> Fate:
    """Have the batch write the key, or the members that it lacks. Nothing is replaced."""
    there = await context.db.call("EXISTS", copy.key)
    batch.check(there, "EXISTS", copy.key)
    if there and copy.type in ("string", "list", "stream"):
        return "already there"
    write(batch, copy)
    if backup.lasts_ms:
        batch.add("PEXPIRE", copy.key, backup.lasts_ms)
    elif copy.expires_at >= 0:
        batch.add("PEXPIREAT", copy.key, copy.expires_at, *["GT"] * there)
    if backup.then:
        await backup.then(context, batch, copy.key.rpartition(":")[2], copy.values[0])
    return "already there" if there else "written"


def write(batch: Batch, copy: Copy) -> None:
    command, width = _WRITES[copy.type]
    for at in range(0, len(copy.values), width):
        values = copy.values[at : at + width]
        batch.add(command, copy.key, *([b"NX", *values[::-1]] if copy.type == "zset" else values))


async def put(context: Context, backup: Backup, copy: Copy) -> Fate:
    """`add`, in a commit of its own."""
    shard = keys.shard_of_key(copy.key)
    return await transact(context.db, shard, lambda batch: add(context, batch, backup, copy))


async def mend(context: Context, backup: Backup, copy: Copy, *, replace: bool) -> Fate:
    """Write the key only in place of damage. Without `replace`, that raises Unreadable."""
    try:
        if not (there := await _take_copy(context.db, copy.key)):
            return "left out"
        if there.type != copy.type:
            raise damaged()
        backup.check(there)
        return "already there"
    except Unreadable as error:
        if isinstance(error, TooNew) or not replace:
            raise
    await context.db.call("DEL", copy.key)
    return await put(context, backup, copy)
