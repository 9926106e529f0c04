"""When no API process could take a move.

Each leaves signs of life in Redis, by a write that fails wherever a move would. The sign that ends
a silence records it as an outage, in one step, so each is recorded once, whoever comes back first.
"""

import asyncio
from contextlib import suppress

from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.storage import health, keys
from harmonies_service.storage.database import Script
from harmonies_service.storage.errors import Unavailable
from harmonies_service.storage.keys import KeyKind

DOWNTIME = KeyKind("downtime", "the API's last sign of life, and its outages")
CHANNEL = keys.channel("sign-of-life")  # It asks API processes for one.
SHORTEST_OUTAGE_MS = 1000

# A sorted set. An outage is its start, scored by its end, and two more members mark times.
_KEY = DOWNTIME.in_shard(keys.SHARDS[0])
_LAST_SIGN, _FIRST_WATCH = b"last-sign", b"first-watch"
_KEPT_MS = 400 * 86_400_000
_ANSWER_PAUSES = (0.002, 0.004, 0.008, 0.016, 0.032, 0.064)

# ARGV: the last sign's member, the time, the shortest outage, and the oldest end to keep.
_SIGN = Script("""
local last = redis.call('ZSCORE', KEYS[1], ARGV[1]) or '0'
redis.call('ZADD', KEYS[1], 'GT', ARGV[2], ARGV[1])
if ARGV[2] - last < tonumber(ARGV[3]) then return false end
redis.call('ZADD', KEYS[1], ARGV[2], last)
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[4])
return last
""")

Outage = tuple[int, int]  # its start and its end


class Downtime(Struct, frozen=True):
    """Outages in order. All time before the very first sign of life is one, which starts at 0."""

    ended: list[Outage]
    last_sign: int  # 0 if it is older than was asked for

    def until(self, now: int) -> list[Outage]:
        """With the outage that no sign has ended yet, if there is one."""
        silent = now - self.last_sign >= SHORTEST_OUTAGE_MS
        return [*self.ended, (self.last_sign, now)] if silent else self.ended


async def between(context: Context, start: int, end: int) -> int:
    """How many milliseconds from `start` to `end` no API process could take a move. One read."""
    outages = (await read(context, start)).until(context.clock.now())
    return sum(max(min(ended, end) - max(began, start), 0) for began, ended in outages)


async def read(context: Context, since: int) -> Downtime:
    span = (since - SHORTEST_OUTAGE_MS, "+inf", "BYSCORE", "WITHSCORES")
    found = await context.db.call("ZRANGE", _KEY, *span)
    times = {name: int(float(at)) for name, at in zip(found[::2], found[1::2], strict=True)}
    ended = [(int(name), at) for name, at in times.items() if name.isdigit()]
    return Downtime(ended, times.get(_LAST_SIGN, 0))


async def read_through(context: Context, since: int, moment: int) -> Downtime:
    """As `read`, but asks for a sign of life from after `moment`, and briefly waits for it."""
    downtime = await read(context, since)
    for pause in _ANSWER_PAUSES:
        if not moment > downtime.last_sign > context.clock.now() - SHORTEST_OUTAGE_MS:
            break
        with suppress(Unavailable):  # The next regular sign will do.
            await context.db.call("PUBLISH", CHANNEL, "")
        await asyncio.sleep(pause)
        downtime = await read(context, since)
    return downtime


async def sign(context: Context) -> Outage | None:
    """Note that this process can take a move now. Returns the outage that this ends, if any."""
    db = context.db
    if db.clustered or db.min_replicas:  # A move may need more than the server of this key.
        await health.check_writable(db)
    now = context.clock.now()
    last = await db.run(_SIGN, [_KEY], (_LAST_SIGN, now, SHORTEST_OUTAGE_MS, now - _KEPT_MS))
    return None if last is None else (int(last), now)


async def watch(context: Context) -> int:
    """Note that a worker looks for signs of life. Returns when one first did."""
    commands = [("ZADD", _KEY, "NX", context.clock.now(), _FIRST_WATCH)]
    _, first = await context.db.call_each([*commands, ("ZSCORE", _KEY, _FIRST_WATCH)])
    return int(first)
