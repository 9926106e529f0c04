"""How one kind of key goes into an export, and comes back."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from harmonies_service.context import Context
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.errors import TooNew, Unreadable
from harmonies_service.storage.formats import Format
from harmonies_service.storage.transaction import Batch, Conflict

Fate = Literal["written", "already there", "further on there", "different there"]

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

# Adds what is missing and replaces nothing. ARGV: the type, the time of expiry, the values.
_PUT = Script("""
local kind, key, added = ARGV[1], KEYS[1], 0
local absent = redis.call('EXISTS', key) == 0
for at = 3, #ARGV, ({hash = 2, zset = 2, stream = 3})[kind] or 1 do
    if kind == 'hash' then added = added + redis.call('HSETNX', key, ARGV[at], ARGV[at + 1])
    elseif kind == 'zset' then added = added + redis.call('ZADD', key, 'NX', ARGV[at + 1], ARGV[at])
    elseif kind == 'stream' then
        if type(redis.pcall('XADD', key, unpack(ARGV, at, at + 2))) == 'string' then added = 1 end
    elseif kind == 'set' then added = added + redis.call('SADD', key, ARGV[at])
    elseif absent then added = redis.call(kind == 'list' and 'RPUSH' or 'SETNX', key, ARGV[at]) end
end
if added > 0 and ARGV[2] ~= '-1' then redis.call('PEXPIREAT', key, ARGV[2]) end
return added
""")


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


class Backup(Struct, frozen=True):
    label: str  # what reports call one
    line: type[Line]
    take: Callable[[Database, str], Awaitable[Line | None]]  # None if the key has gone meanwhile
    check: Callable[[Any], object]  # raises Unreadable unless this release can read the line
    put: Callable[[Context, Any], Awaitable[Fate]]  # raises Unreadable if what is there is
    discard: Callable[[Database, Any], Awaitable[object]]  # removes what `put` could not read


def copied(
    label: str,
    record: Format[Any] | None = None,
    then: Callable[[Context, Batch, str, bytes], Awaitable[None]] | None = None,
) -> Backup:
    """The backup of keys that stand by themselves. `record` is the format of a string's value.

    `then` rebuilds what follows from an imported key, from the end of its name and its first value.
    """

    def check(copy: Copy) -> None:
        if record:
            record.unpack(copy.values[0])

    async def put(context: Context, copy: Copy) -> Fate:
        db = context.db
        if record and (there := await db.call("GET", copy.key)) is not None:
            record.unpack(there)
        added = await db.run(_PUT, [copy.key], (copy.type, copy.expires_at, *copy.values))
        if then:
            batch = Batch(keys.shard_of_key(copy.key))
            await then(context, batch, copy.key.rpartition(":")[2], copy.values[0])
            with suppress(Conflict):  # `then` guards the imported value, and Redis has another.
                await batch.commit(db)
        return "written" if added else "already there"

    return Backup(label, Copy, _take_copy, check, put, lambda db, copy: db.call("DEL", copy.key))


async def _take_copy(db: Database, key: str) -> Copy | None:
    if not (found := await db.run(_TAKE, [key])):
        return None
    return Copy(key.removeprefix(keys.PREFIX), found[0].decode(), found[1], found[2])


async def put(context: Context, backup: Backup, line: Line, *, replace_damaged: bool) -> Fate:
    """Raises Unreadable if what Redis holds in the line's place cannot be read, and stays."""
    try:
        return await backup.put(context, line)
    except Unreadable as error:
        if isinstance(error, TooNew) or not replace_damaged:
            raise
    await backup.discard(context.db, line)
    return await backup.put(context, line)
