"""The commit: writes to one shard that land together or not at all."""

from collections.abc import Sequence

import msgpack

from harmonies_service.storage import keys
from harmonies_service.storage.database import Argument, Database, Script

# Its one argument is the batch in MessagePack, since redis-py spends as long on each argument as
# on a short command. A command is its name, its key and its other arguments.
_COMMIT = Script("""
local guard, required, lookups, expected, writes, channels = unpack(cmsgpack.unpack(ARGV[1]))
local log, wanted, last_time, first_entry = unpack(guard)
local function run(command) return redis.call(command[1], command[2], unpack(command[3])) end
local length = wanted >= 0 and redis.call('LLEN', log) or wanted
local stale = length ~= wanted
-- The client sent this batch again after a lost answer, and finds its own entry, or its erasure.
if stale and redis.call('LINDEX', log, wanted) == first_entry then return 1 end
if stale and length == 0 and first_entry == '' then return 1 end
for _, read in ipairs(required) do
    if redis.call(read[1], read[2]) ~= read[3] then return 0 end
end
for _, lookup in ipairs(lookups) do
    local found = run(lookup)
    if found then return found end
end
if stale then return 0 end
for _, check in ipairs(expected) do
    local value, old, new = redis.call('GET', check[1]) or '', check[2], check[3]
    if value ~= old then return value == new and 1 or 0 end
end
-- After a failover that lost moves, other moves can bring the log back to the same length.
if length > 0 and not redis.call('LINDEX', log, -1):find(last_time, 1, true) then return 0 end
for _, write in ipairs(writes) do run(write) end
-- A refused wake-up only delays readers, so it must not fail a batch that has been written.
for _, channel in ipairs(channels) do redis.pcall('PUBLISH', channel, '') end
return 1
""")

_SWAP = Script("""
local current = redis.call('GET', KEYS[1])
if not current or current == ARGV[1] then current = ARGV[2] end
redis.call('SET', KEYS[1], current, 'EX', ARGV[3])
return current
""")

KeyCommand = tuple[str, str, Sequence[Argument]]


class Conflict(Exception):
    """Another commit came first. Nothing was written."""


class Batch:
    def __init__(self, shard: str) -> None:
        self.shard = shard
        self.frees_memory = False  # If so, it lands even on a full Redis.
        self.writes: list[KeyCommand] = []
        self._lookups: list[KeyCommand] = []
        self._expected: dict[str, bytes] = {}
        self._required: list[tuple[str, str, bytes | int]] = []
        self._guard: tuple[str, int, bytes, bytes] | None = None
        self._channels: list[str] = []

    def add(self, command: str, key: str, *args: Argument) -> None:
        self.writes.append((command, key, args))

    def wake(self, channel: str) -> None:
        self._channels.append(channel)

    def require_log(self, log: str, length: int, last_time: bytes, first_entry: bytes) -> None:
        """Land only if the log has this length, and this time in its last entry.

        `first_entry` is the first one that this batch appends, or empty if it erases the log.
        """
        self._guard = (log, length, last_time, first_entry)

    def require(self, command: str, key: str, reply: bytes | int) -> None:
        """Do nothing, not even the look-ups, unless this read of the key gives this reply."""
        self._required.append((command, key, reply))

    def unless_found(self, lookups: Sequence[KeyCommand]) -> None:
        """Land only if each of these reads finds nothing."""
        self._lookups += lookups

    def expect(self, key: str, value: bytes) -> None:
        """Land only if the key holds this value. An empty one stands for no key."""
        self._expected[key] = value

    async def commit(self, db: Database, *, confirmed: bool = True) -> bytes | None:
        """Write it all and return None, or write nothing and return what a look-up found.

        Only a `confirmed` commit waits for replicas.
        """
        guard = self._guard or (keys.unused(self.shard), -1, b"", b"")
        expected = [(key, old, self._written(key, old)) for key, old in self._expected.items()]
        commands = (*self._required, *self._lookups, *self.writes)
        touched = [*dict.fromkeys([guard[0], *[each[1] for each in commands], *self._expected])]
        parts = (guard, self._required, self._lookups, expected, self.writes, self._channels)
        # Lua's decoder is older than MessagePack's type for bytes, which msgspec always writes.
        args = [msgpack.packb(parts, use_bin_type=False)]
        script = _COMMIT.when_full if self.frees_memory else _COMMIT
        reply = await (db.write if confirmed else db.run)(script, touched, args)
        if not reply:
            raise Conflict
        return reply if isinstance(reply, bytes) else None

    def _written(self, key: str, otherwise: bytes) -> Argument:
        sets = [
            args[0] for command, its_key, args in self.writes if (command, its_key) == ("SET", key)
        ]
        return sets[-1] if sets else otherwise


async def swap(db: Database, key: str, old: bytes | None, new: bytes, seconds: int) -> bytes:
    """Set the key if it is absent or holds `old`. Returns what it holds afterwards.

    It works on a full Redis too, since erasing a table can need it.
    """
    current: bytes = await db.write(_SWAP.when_full, [key], (old or b"", new, seconds))
    return current
