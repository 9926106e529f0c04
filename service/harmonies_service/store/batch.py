"""Writes to one shard that land together or not at all."""

from harmonies_service.store import keys
from harmonies_service.store.database import Argument, Database, Script

RECEIPT_SECONDS = 24 * 60 * 60

# KEYS: the guarded log, the receipt, then one key for each command.
# ARGV: the log's expected length (-1: any), the time in its last entry, the entry that this batch
# appends first (none: it erases the log), the channels to wake, then for each command its name,
# its number of arguments, and those.
_COMMIT = Script("""
local expected = tonumber(ARGV[1])
local length = expected >= 0 and redis.call('LLEN', KEYS[1]) or expected
local stale = length ~= expected
-- The client sent this batch again after a lost answer, and finds its own entry, or its erasure.
if stale and redis.call('LINDEX', KEYS[1], expected) == ARGV[3] then return 1 end
if stale and length == 0 and ARGV[3] == '' then return 1 end
local receipt = redis.call('GET', KEYS[2])
if receipt then return receipt end
if stale then return 0 end
-- After a failover that lost moves, other moves can bring the log back to the same length.
if length > 0 and not redis.call('LINDEX', KEYS[1], -1):find(ARGV[2], 1, true) then return 0 end
local at = 5
for key = 3, #KEYS do
    local last = at + 1 + tonumber(ARGV[at + 1])
    redis.call(ARGV[at], KEYS[key], unpack(ARGV, at + 2, last))
    at = last + 1
end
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


class Conflict(Exception):
    """Another commit came first. Nothing was written."""


class Batch:
    def __init__(self, shard: str) -> None:
        unused = keys.in_shard(shard, "unused")
        self._keys = [unused, unused]
        self._guard: tuple[int, bytes, bytes] = (-1, b"", b"")
        self._receipt: bytes | None = None
        self._channels: list[str] = []
        self._commands: list[Argument] = []

    def add(self, command: str, key: str, *args: Argument) -> None:
        self._keys.append(key)
        self._commands += (command, len(args), *args)

    def wake(self, channel: str) -> None:
        self._channels.append(channel)

    def require_log(self, log: str, length: int, last_time: bytes, first_entry: bytes) -> None:
        self._keys[0] = log
        self._guard = (length, last_time, first_entry)

    def keep_receipt(self, key: str, sealed: bytes) -> None:
        self._keys[1], self._receipt = key, sealed
        self.add("SET", key, sealed, "EX", RECEIPT_SECONDS)

    async def commit(self, db: Database) -> bytes | None:
        """Write it all and return None, or write nothing and return the receipt already there."""
        args = (*self._guard, " ".join(self._channels), *self._commands)
        reply = await db.run(_COMMIT, self._keys, args)
        if not reply:
            raise Conflict
        return reply if isinstance(reply, bytes) and reply != self._receipt else None


async def swap(db: Database, key: str, old: bytes | None, new: bytes, seconds: int) -> bytes:
    """Set the key if it is absent or holds `old`. Returns what it holds afterwards."""
    current: bytes = await db.run(_SWAP, [key], (old or b"", new, seconds))
    return current
