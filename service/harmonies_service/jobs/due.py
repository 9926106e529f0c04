"""Due work: the jobs that Redis holds until a worker has done them.

A commit schedules a job in its own shard, so no crash can part a change from the work that follows
it. Once its time has come, a job is moved among the ready ones, where owners take turns. A lease
puts it back on the schedule, a few seconds ahead. So the job of a worker that died comes round
again, and only finishing it, or a commit that makes it needless, removes it.
"""

import math
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.jobs.kinds import LANES, Job, Lane
from harmonies_service.storage import keys
from harmonies_service.storage.database import Script
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

SCHEDULED = KeyKind("jobs:LANE", "jobs by the time they are due or their lease ends")
READY = KeyKind("ready:LANE", "jobs that wait for a worker, by the time they fell due")
BY_OWNER = KeyKind("by-owner:LANE", "the ready jobs, sorted by owner and then by time")
TRIES = KeyKind("tries:JOB", "how often a job has begun")
CHANNEL = keys.channel("work")

# Counting tries as they begin also slows down a job that kills its worker.
# ARGV: the job, the time, then its kind's lease, quick tries and longest wait.
_BEGIN = Script("""
local ready = redis.call('ZREM', KEYS[2], ARGV[1]) == 1
if not ready and not redis.call('ZSCORE', KEYS[1], ARGV[1]) then return 0 end
local tries = redis.call('INCR', KEYS[3])
local lease = math.min(ARGV[3] * 2 ^ math.max(tries - ARGV[4], 0), tonumber(ARGV[5]))
redis.call('PEXPIRE', KEYS[3], string.format('%d', lease * 5))
redis.call('ZADD', KEYS[1], string.format('%d', ARGV[2] + lease), ARGV[1])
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


def entry_of(shard: str, job: Job, owner: str) -> Entry:
    return Entry(shard, job.lane, b"%s %s" % (owner.encode(), msgspec.json.encode(job)))


def schedule(batch: Batch, job: Job, owner: str, at: int, now: int) -> None:
    """Have the job run at `at`. An `owner` is 16 hex digits: 8 for an address, 8 for a player."""
    entry = entry_of(batch.shard, job, owner)
    batch.add("ZADD", entry.key(SCHEDULED), "NX", at, entry.member)
    if at < now + job.lane.look_ms:
        batch.wake(CHANNEL)


def cancel(batch: Batch, job: Job, owner: str) -> None:
    """A job that is due already may still run."""
    entry = entry_of(batch.shard, job, owner)
    batch.add("ZREM", entry.key(SCHEDULED), entry.member)


async def begin(context: Context, entry: Entry, job: Job) -> int:
    """Start the lease anew as a job starts. Returns which try this is, or 0 if it is done."""
    touched = [entry.key(SCHEDULED), entry.key(READY), entry.tries_key]
    retries = (job.lease_ms, job.quick_tries, job.longest_wait_ms)
    return int(
        await context.db.run(
            _BEGIN.when_full, touched, (entry.member, context.clock.now(), *retries)
        )
    )


async def renew(context: Context, entry: Entry, job: Job) -> None:
    until = context.clock.now() + job.lease_ms
    await context.db.call("ZADD", entry.key(SCHEDULED), "XX", "GT", until, entry.member)


async def finish(context: Context, entry: Entry, again: int | None) -> None:
    """Remove the job or, with `again`, schedule it for that time."""
    batch = Batch(entry.shard)
    batch.frees_memory = True
    batch.add("DEL", entry.tries_key)
    if again is None:
        batch.add("ZREM", entry.key(SCHEDULED), entry.member)
    else:
        batch.add("ZADD", entry.key(SCHEDULED), "XX", again, entry.member)
        if again < context.clock.now() + entry.lane.look_ms:
            batch.wake(CHANNEL)
    await batch.commit(context.db)


async def soonest(context: Context, lanes: Iterable[Lane]) -> float:
    """When the first job of these lanes is due, or its lease ends. Infinite if they have none."""
    sets = [SCHEDULED.in_shard(shard, lane.name) for lane in lanes for shard in keys.SHARDS]
    firsts = await context.db.call_each([("ZRANGE", key, 0, 0, "WITHSCORES") for key in sets])
    return min((float(first[1]) for first in firsts if first), default=math.inf)


async def any_ready(context: Context) -> bool:
    shards = [[READY.in_shard(shard, name) for name in LANES] for shard in keys.SHARDS]
    return any(await context.db.call_each([("EXISTS", *sets) for sets in shards]))


async def longest_waits(context: Context) -> dict[str, int]:
    """For each lane, how many milliseconds its oldest job has waited for a worker."""
    now, waits = context.clock.now(), dict.fromkeys(LANES, 0)
    sets = [(n, k.in_shard(s, n)) for n in LANES for s in keys.SHARDS for k in (SCHEDULED, READY)]
    oldest = await context.db.call_each([("ZRANGE", key, 0, 0, "WITHSCORES") for _, key in sets])
    for (name, _), first in zip(sets, oldest, strict=True):
        if first:
            waits[name] = max(waits[name], now - int(float(first[1])))
    return waits
