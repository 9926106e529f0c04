"""The commit: writes to one shard that land together or not at all."""

from collections.abc import Sequence

from harmonies_service.storage import keys
from harmonies_service.storage.database import Argument, Database, Script

# KEYS: the guarded log, then one key for each command. The look-ups come first, then
# the expected values, each with the value that this batch writes in its place.
# ARGV: the log's expected length (-1: any), the time in its last entry, the entry that this batch
# appends first (none: it erases the log), the channels to wake, how many look-ups and expected
# values there are, then for each command its name, its number of arguments, and those.
_COMMIT = Script("""
local expected, lookups, at = tonumber(ARGV[1]), tonumber(ARGV[5]), 7
local checks = lookups + tonumber(ARGV[6])
local function run(key)
    local command, first, last = ARGV[at], at + 2, at + 1 + tonumber(ARGV[at + 1])
    at = last + 1
    return redis.call(command, KEYS[key], unpack(ARGV, first, last))
end
local length = expected >= 0 and redis.call('LLEN', KEYS[1]) or expected
local stale = length ~= expected
-- The client sent this batch again after a lost answer, and finds its own entry, or its erasure.
if stale and redis.call('LINDEX', KEYS[1], expected) == ARGV[3] then return 1 end
if stale and length == 0 and ARGV[3] == '' then return 1 end
for key = 2, lookups + 1 do
    local found = run(key)
    if found then return found end
end
if stale then return 0 end
for key = lookups + 2, checks + 1 do
    local value, old, new = redis.call('GET', KEYS[key]) or '', ARGV[at + 2], ARGV[at + 3]
    at = at + 4
    if value ~= old then return value == new and 1 or 0 end
end
-- After a failover that lost moves, other moves can bring the log back to the same length.
if length > 0 and not redis.call('LINDEX', KEYS[1], -1):find(ARGV[2], 1, true) then return 0 end
for key = checks + 2, #KEYS do run(key) end
-- A refused wake-up only delays readers, so it must not fail a batch that has been written.
for channel in string.gmatch(ARGV[4], '%S+') do redis.pcall('PUBLISH', channel, '') end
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
        self._log = keys.unused(shard)
        self._guard: tuple[int, bytes, bytes] = (-1, b"", b"")
        self._channels: list[str] = []

    def add(self, command: str, key: str, *args: Argument) -> None:
        self.writes.append((command, key, args))

    def wake(self, channel: str) -> None:
        self._channels.append(channel)

    def require_log(self, log: str, length: int, last_time: bytes, first_entry: bytes) -> None:
        """Land only if the log has this length, and this time in its last entry."""
        self._log, self._guard = log, (length, last_time, first_entry)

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
        touched = [self._log]
        args: list[Argument] = [
            *self._guard,
            " ".join(self._channels),
            len(self._lookups),
            len(self._expected),
        ]
        written = (
            {key: values[0] for command, key, values in self.writes if command == "SET"}
            if self._expected
            else {}
        )
        checks: list[KeyCommand] = [
            ("GET", k, (old, written.get(k, old))) for k, old in self._expected.items()
        ]
        for command, key, arguments in self._lookups + checks + self.writes:
            touched.append(key)
            args += (command, len(arguments), *arguments)
        script = _COMMIT.when_full if self.frees_memory else _COMMIT
        reply = await (db.write if confirmed else db.run)(script, touched, args)
        if not reply:
            raise Conflict
        return reply if isinstance(reply, bytes) else None


async def swap(db: Database, key: str, old: bytes | None, new: bytes, seconds: int) -> bytes:
    """Set the key if it is absent or holds `old`. Returns what it holds afterwards.

    It works on a full Redis too, since erasing a table can need it.
    """
    current: bytes = await db.write(_SWAP.when_full, [key], (old or b"", new, seconds))
    return current
