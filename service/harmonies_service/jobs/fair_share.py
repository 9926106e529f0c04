"""Which of the due jobs runs next. Owners take turns, so that none can crowd out another."""

import asyncio
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import count

from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.jobs.due import BY_OWNER, READY, SCHEDULED, TRIES, Entry
from harmonies_service.jobs.kinds import Lane
from harmonies_service.storage import keys
from harmonies_service.storage.database import Script
from harmonies_service.storage.errors import Full

# Stands for the owner of a job that a worker began and never finished. It has had its wait.
_ABANDONED = b"!"
_MOST_A_SHARD = 16
_ADDRESS_DIGITS = 8
_MOST_REMEMBERED = 10_000
# Whoever has more jobs waiting has a backlog.
_FEW = 8

# KEYS: for each lane, its scheduled jobs, its ready ones, and those by owner. ARGV: the time, the
# start of the keys that count tries, a random player, then for each lane the address served last
# and a count. Gives each lane's abandoned jobs, and the first jobs of the addresses that are next.
_PEEK = Script("""
local time = redis.call('TIME')
local now = string.format('%d', math.max(time[1] * 1000 + math.floor(time[2] / 1000), ARGV[1]))
local lanes = {}
for lane = 1, #KEYS / 3 do
    local scheduled, ready, by_owner = unpack(KEYS, 3 * lane - 2, 3 * lane)
    local last, count = ARGV[2 * lane + 2], tonumber(ARGV[2 * lane + 3])
    local due = redis.call('ZRANGE', scheduled, 0, now, 'BYSCORE', 'LIMIT', 0, 100, 'WITHSCORES')
    for at = 1, #due, 2 do
        local member, since = due[at], due[at + 1]
        local begun = tonumber(redis.call('GET', ARGV[2] .. member)) or 0
        local owner = member:match('^' .. ('%x'):rep(16)) or ('0'):rep(16)
        if begun == 1 or begun == 2 then owner = '!' end
        redis.call('ZREM', scheduled, member)
        redis.call('ZADD', ready, since, member)
        redis.call('ZADD', by_owner, 0, string.format('%s %013d %s', owner, since, member))
    end
    local function between(first, before, most)
        return redis.call('ZRANGEBYLEX', by_owner, '[' .. first, '(' .. before, 'LIMIT', 0, most)
    end
    -- The next different names that begin with `group`, going round from `after`.
    local function following(group, after, most)
        local names = {}
        while #names < most do
            local entry = between(after .. '~', group .. '~', 1)[1]
                or between(group .. '0', group .. '~', 1)[1]
            after = entry and entry:sub(1, #group + 8)
            if not after or after == names[1] then break end
            names[#names + 1] = after
        end
        return names
    end
    lanes[lane] = between('!', '0', count)
    local addresses = following('', last, count)
    for _, address in ipairs(addresses) do
        local owners = following(address, address .. ARGV[3], 4)
        for _, owner in ipairs(owners) do
            local share = between(owner, owner .. '~', math.ceil(count / #addresses / #owners))
            for _, entry in ipairs(share) do table.insert(lanes[lane], entry) end
        end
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


class Ready(Struct, frozen=True):
    """A job that waits for a worker. `place` is its member among the jobs by owner."""

    entry: Entry
    place: bytes
    redis_is_full: bool

    @property
    def owner(self) -> bytes:
        return self.place.partition(b" ")[0]

    @property
    def due_at(self) -> int:
        return int(self.place.split(b" ")[1])

    @property
    def address(self) -> bytes:
        return self.owner[:_ADDRESS_DIGITS]

    @property
    def abandoned(self) -> bool:
        return self.owner == _ABANDONED


class Turns:
    """One dispatcher's order in a lane. Addresses take turns, and so do the players of each."""

    def __init__(self) -> None:
        self.last_address = bytes(_ADDRESS_DIGITS)
        self._served: dict[bytes, float] = {}

    def serve(self, ready: Ready) -> None:
        if len(self._served) > _MOST_REMEMBERED:
            self._served.clear()
        if not ready.abandoned:
            self.last_address, self._served[ready.owner] = ready.address, time.monotonic()

    def goes_first(self, ready: Ready, waiting: list[Ready]) -> bool:
        """Whether it passes the queue: its worker died, or it is an address's only job while the
        address that was served last has a backlog.
        """
        jobs = Counter(other.address for other in waiting)
        return ready.abandoned or jobs[ready.address] == 1 < jobs[self.last_address]

    def order(self, jobs: list[Ready]) -> list[Ready]:
        """Abandoned jobs first, then one job for each address, round after round."""
        jobs = sorted(jobs, key=lambda ready: (self._served.get(ready.owner, 0), ready.place))
        jobs = sorted(_in_rounds(jobs, lambda ready: ready.owner), key=self._address_turn)
        return sorted(_in_rounds(jobs, lambda ready: ready.address), key=lambda r: not r.abandoned)

    def _address_turn(self, ready: Ready) -> tuple[bool, bytes]:
        return ready.address <= self.last_address, ready.address


def crowded_out(waiting: list[Ready]) -> set[bytes]:
    """The owners with few jobs, who wait behind another address's backlog or another player's."""
    addresses, owners = Counter(r.address for r in waiting), Counter(r.owner for r in waiting)
    if max(addresses.values(), default=0) <= _FEW:
        return set()
    shared = {ready.address for ready in waiting if owners[ready.owner] > _FEW}
    return {
        ready.owner
        for ready in waiting
        if owners[ready.owner] <= _FEW
        and (addresses[ready.address] <= _FEW or ready.address in shared)
    }


def _in_rounds(jobs: list[Ready], group: Callable[[Ready], bytes]) -> list[Ready]:
    """Each group's first job, then each group's second, and so on."""
    rounds: defaultdict[bytes, Iterator[int]] = defaultdict(count)
    return sorted(jobs, key=lambda ready: next(rounds[group(ready)]))


async def peek(context: Context, turns: Mapping[Lane, Turns]) -> dict[Lane, list[Ready]]:
    """Each lane's next jobs, in the order in which to run them."""
    args: list[bytes | int | str] = [secrets.token_hex(4)]
    for lane, turn in turns.items():
        args += (turn.last_address, min(lane.batch * lane.queue_length, _MOST_A_SHARD))

    async def in_shard(shard: str) -> list[Ready]:
        sets = [
            k.in_shard(shard, lane.name) for lane in turns for k in (SCHEDULED, READY, BY_OWNER)
        ]
        given, full = (context.clock.now(), TRIES.in_shard(shard, ""), *args), False
        try:
            lanes = await context.db.run(_PEEK, sets, given)
        except Full:
            lanes, full = await context.db.run(_PEEK.when_full, sets, given), True
        return [
            Ready(Entry(shard, lane, place.split(b" ", 2)[2]), place, full)
            for lane, places in zip(turns, lanes, strict=True)
            for place in places
        ]

    found = [ready for part in await asyncio.gather(*map(in_shard, keys.SHARDS)) for ready in part]
    return {
        lane: turn.order([r for r in found if r.entry.lane is lane]) for lane, turn in turns.items()
    }


async def lease(context: Context, ready: Ready, ms: int) -> bool:
    """Take the job out of the line for a while. Of racing dispatchers, one gets it."""
    entry = ready.entry
    sets = [entry.key(kind) for kind in (SCHEDULED, READY, BY_OWNER)]
    return bool(
        await context.db.run(
            _LEASE.when_full, sets, (entry.member, context.clock.now() + ms, ready.place)
        )
    )
