"""Due work: the jobs that Redis holds until a worker has done them.

A commit schedules a job in its own shard, so no crash can part a change from the work that follows
it. Once its time has come, a job is moved among the ready ones, where owners take turns. A lease
puts it back on the schedule, a few seconds ahead. So the job of a worker that died comes round
again, and only finishing it, or a commit that makes it needless, removes it.
"""

import asyncio
from collections import Counter
from collections.abc import Mapping

import msgspec
from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.jobs.kinds import LANES, Job, Lane
from harmonies_service.storage import keys
from harmonies_service.storage.batch import Batch
from harmonies_service.storage.database import Script
from harmonies_service.storage.keys import KeyKind

SCHEDULED = KeyKind("jobs:LANE", "jobs by the time they are due or their lease ends", backup=None)
READY = KeyKind("ready:LANE", "jobs that wait for a worker, by the time they fell due", backup=None)
BY_OWNER = KeyKind("by-owner:LANE", "the ready jobs, sorted by owner and then by time", backup=None)
TRIES = KeyKind("tries:JOB", "how often a job has begun", backup=None)
OF_RELEASE_1_0 = KeyKind(
    "due:LANE", "jobs of release 1.0, until a worker has moved them", backup=None
)
BEGUN_BY_RELEASE_1_0 = KeyKind("begun", "those of them that had begun", backup=None)
CHANNEL = keys.channel("work")

# Stands for the owner of a job that a worker began and never finished. It has had its wait.
_ABANDONED = b"!"
_MOST_A_SHARD = 16

# KEYS: for each lane, its scheduled jobs, its ready ones, and those by owner. ARGV: the time, the
# start of the keys that count tries, then for each lane the owner served last and a count.
# Gives each lane's abandoned jobs, and the first jobs of the owners whose turn is next.
_PEEK = Script("""
local lanes, now = {}, ARGV[1]
for lane = 1, #KEYS / 3 do
    local scheduled, ready, by_owner = unpack(KEYS, 3 * lane - 2, 3 * lane)
    local last, count = ARGV[2 * lane + 1], tonumber(ARGV[2 * lane + 2])
    local due = redis.call('ZRANGE', scheduled, 0, now, 'BYSCORE', 'LIMIT', 0, 100, 'WITHSCORES')
    for at = 1, #due, 2 do
        local member, time = due[at], due[at + 1]
        local begun = tonumber(redis.call('GET', ARGV[2] .. member)) or 0
        local owner = begun > 0 and begun < 3 and '!' or member:match('^%w+') or '0'
        redis.call('ZREM', scheduled, member)
        redis.call('ZADD', ready, time, member)
        redis.call('ZADD', by_owner, 0, string.format('%s %013d %s', owner, time, member))
    end
    local function from(first, before, most)
        return redis.call('ZRANGE', by_owner, first, before, 'BYLEX', 'LIMIT', 0, most)
    end
    local owners, seen = {}, {}
    while #owners < count do
        local entry = from('[' .. last .. '!', '+', 1)[1] or from('[0', '+', 1)[1]
        last = entry and entry:match('^%S+')
        if not last or seen[last] then break end
        seen[last], owners[#owners + 1] = true, last
    end
    lanes[lane] = from('[!', '(0', count)
    for _, owner in ipairs(owners) do
        local share = from('[' .. owner, '(' .. owner .. '!', math.ceil(count / #owners))
        for _, entry in ipairs(share) do table.insert(lanes[lane], entry) end
    end
end
return lanes
""")

_LEASE = Script("""
redis.call('ZREM', KEYS[3], ARGV[3])
if redis.call('ZREM', KEYS[2], ARGV[1]) == 0 then return 0 end
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
return 1
""")

# Counting tries as they begin also slows down a job that kills its worker.
# ARGV: the job, the time, then its kind's lease, quick tries and longest wait.
_BEGIN = Script("""
local ready = redis.call('ZREM', KEYS[2], ARGV[1]) == 1
if not ready and not redis.call('ZSCORE', KEYS[1], ARGV[1]) then return 0 end
local tries = redis.call('INCR', KEYS[3])
local lease = math.min(ARGV[3] * 2 ^ math.max(tries - ARGV[4], 0), tonumber(ARGV[5]))
redis.call('PEXPIRE', KEYS[3], lease * 5)
redis.call('ZADD', KEYS[1], ARGV[2] + lease, ARGV[1])
return tries
""")


class Entry(Struct, frozen=True):
    """Where a job is stored. `member` is its owner, a space, and the job as JSON."""

    shard: str
    lane: Lane
    member: bytes

    def key(self, kind: KeyKind) -> str:
        return kind.in_shard(self.shard, self.lane.name)

    @property
    def job_text(self) -> bytes:
        return self.member.partition(b" ")[2]

    @property
    def tries_key(self) -> str:
        return TRIES.in_shard(self.shard, self.member.decode())


class Ready(Struct, frozen=True):
    """A job that waits for a worker. `place` is its member among the jobs by owner."""

    entry: Entry
    place: bytes

    @property
    def owner(self) -> bytes:
        return self.place.partition(b" ")[0]

    @property
    def abandoned(self) -> bool:
        return self.owner == _ABANDONED


def entry_of(shard: str, job: Job, owner: str) -> Entry:
    return Entry(shard, job.lane, b"%s %s" % (owner.encode(), msgspec.json.encode(job)))


def schedule(batch: Batch, job: Job, owner: str, at: int, now: int) -> None:
    """Have the job run at `at`. Its `owner`, a word in hex, takes turns with other owners."""
    entry = entry_of(batch.shard, job, owner)
    batch.add("ZADD", entry.key(SCHEDULED), "NX", at, entry.member)
    if at <= now:
        batch.wake(CHANNEL)


def cancel(batch: Batch, job: Job, owner: str) -> None:
    """A job that is due already may still run."""
    entry = entry_of(batch.shard, job, owner)
    batch.add("ZREM", entry.key(SCHEDULED), entry.member)


async def peek(context: Context, served: Mapping[Lane, bytes]) -> dict[Lane, list[Ready]]:
    """Each lane's next jobs, in the order in which to run them. `served` has its last owner."""
    args: list[bytes | int] = []
    for lane, owner in served.items():
        args += (owner, min(lane.batch * lane.queue_length, _MOST_A_SHARD))

    async def in_shard(shard: str) -> list[Ready]:
        sets = [
            k.in_shard(shard, lane.name) for lane in served for k in (SCHEDULED, READY, BY_OWNER)
        ]
        head = (context.clock.now(), TRIES.in_shard(shard, ""))
        return [
            Ready(Entry(shard, lane, place.split(b" ", 2)[2]), place)
            for lane, places in zip(
                served, await context.db.run(_PEEK, sets, (*head, *args)), strict=True
            )
            for place in places
        ]

    found = [ready for part in await asyncio.gather(*map(in_shard, keys.SHARDS)) for ready in part]
    return {
        lane: _in_turns([ready for ready in found if ready.entry.lane == lane], owner)
        for lane, owner in served.items()
    }


def _in_turns(jobs: list[Ready], last: bytes) -> list[Ready]:
    """Abandoned jobs, then each owner's oldest from the owner after `last` on, then their next."""
    rounds: Counter[bytes] = Counter()

    def turn(ready: Ready) -> tuple[bool, int, bool]:
        rounds[ready.owner] += 1
        return not ready.abandoned, rounds[ready.owner], ready.owner <= last

    return sorted(sorted(jobs, key=lambda ready: ready.place), key=turn)


async def lease(context: Context, ready: Ready, ms: int) -> bool:
    """Take the job out of the line for a while. Of racing dispatchers, one gets it."""
    entry = ready.entry
    sets = [entry.key(kind) for kind in (SCHEDULED, READY, BY_OWNER)]
    return bool(
        await context.db.run(_LEASE, sets, (entry.member, context.clock.now() + ms, ready.place))
    )


async def begin(context: Context, entry: Entry, job: Job) -> int:
    """Start the lease anew as a job starts. Returns which try this is, or 0 if it is done."""
    touched = [entry.key(SCHEDULED), entry.key(READY), entry.tries_key]
    retries = (job.lease_ms, job.quick_tries, job.longest_wait_ms)
    return int(await context.db.run(_BEGIN, touched, (entry.member, context.clock.now(), *retries)))


async def renew(context: Context, entry: Entry, job: Job) -> None:
    until = context.clock.now() + job.lease_ms
    await context.db.call("ZADD", entry.key(SCHEDULED), "XX", "GT", until, entry.member)


async def finish(context: Context, entry: Entry, again: int | None) -> None:
    """Remove the job or, with `again`, schedule it for that time."""
    batch = Batch(entry.shard)
    batch.add("DEL", entry.tries_key)
    if again is None:
        batch.add("ZREM", entry.key(SCHEDULED), entry.member)
    else:
        batch.add("ZADD", entry.key(SCHEDULED), "XX", again, entry.member)
    await batch.commit(context.db)


async def longest_waits(context: Context) -> dict[str, int]:
    """For each lane, how many milliseconds its oldest job has waited for a worker."""
    now, waits = context.clock.now(), dict.fromkeys(LANES, 0)
    sets = [(n, k.in_shard(s, n)) for n in LANES for s in keys.SHARDS for k in (SCHEDULED, READY)]
    oldest = await context.db.call_each([("ZRANGE", key, 0, 0, "WITHSCORES") for _, key in sets])
    for (name, _), first in zip(sets, oldest, strict=True):
        if first:
            waits[name] = max(waits[name], now - int(float(first[1])))
    return waits
