"""Work that a worker must do, kept in each shard's sorted sets and scored by when it is due.

A commit adds the entry, and only the commit that does the work removes it. In between, a lease
moves its score ahead, so the work of a dead worker comes round again.
"""

import asyncio
import logging
from collections.abc import Mapping
from typing import Literal, Self, get_args

from msgspec import Struct

from harmonies_service.clock import now_ms
from harmonies_service.store import keys
from harmonies_service.store.database import Database, Script
from harmonies_service.store.records import Table

log = logging.getLogger(__name__)

# In order of priority: scoring, clocks and expiry; bots that a person waits for; hints; other bots.
Lane = Literal["urgent", "replies", "hints", "background"]
LANES: tuple[Lane, ...] = get_args(Lane)

LEASE_MS = 6_000
_TRIES_BEFORE_BACKOFF = 3
_LONGEST_BACKOFF_MS = 300_000

_LEASE = Script("""
local due = redis.call('ZSCORE', KEYS[1], ARGV[1])
if not due or tonumber(due) > tonumber(ARGV[2]) then return 0 end
redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
return 1
""")

# Counting tries as they begin also slows down a job that kills its worker.
_BEGIN = Script(f"""
if not redis.call('ZSCORE', KEYS[1], ARGV[1]) then return 0 end
local tries = redis.call('INCR', KEYS[2])
local lease = {LEASE_MS} * 2 ^ math.max(tries - {_TRIES_BEFORE_BACKOFF}, 0)
lease = math.min(lease, {_LONGEST_BACKOFF_MS})
redis.call('PEXPIRE', KEYS[2], lease * 5)
redis.call('ZADD', KEYS[1], ARGV[2] + lease, ARGV[1])
if tries < {_TRIES_BEFORE_BACKOFF} then redis.call('ZADD', KEYS[3], ARGV[2] + lease, ARGV[3]) end
return tries
""")

# KEYS: the shard's begun work, then its lanes. ARGV: the time, then the lanes' names.
_ABANDONED = Script("""
local found = {}
for _, entry in ipairs(redis.call('ZRANGE', KEYS[1], 0, ARGV[1], 'BYSCORE', 'LIMIT', 0, 1000)) do
    redis.call('ZREM', KEYS[1], entry)
    local lane, member = entry:match('(%S+) (%S+)')
    for at = 2, #KEYS do
        if ARGV[at] == lane and redis.call('ZSCORE', KEYS[at], member) then
            table.insert(found, entry)
        end
    end
end
return found
""")


class Work(Struct, frozen=True):
    """Whatever a game needs at this version. A hint also names its level."""

    lane: Lane
    game_id: str
    version: int
    level: str = ""

    @classmethod
    def parse(cls, lane: Lane, member: str) -> Self:
        game_id, version, level = member.split(":")
        return cls(lane, game_id, int(version), level)

    @property
    def member(self) -> str:
        return f"{self.game_id}:{self.version}:{self.level}"

    @property
    def key(self) -> str:
        return _key(keys.shard_of(self.game_id), self.lane)


def next_work(table: Table) -> tuple[Work, int]:
    """The one thing that a worker has to do next for this game, and when."""
    lane: Lane = "urgent"
    if table.status == "scoring":
        at = table.updated_at
    elif table.status == "playing" and table.person_to_move is None:
        awaited = any(seat.kind == "player" and not seat.resigned for seat in table.seats)
        lane, at = "replies" if awaited else "background", table.updated_at
    else:
        at = table.deadline or table.expires_at
    return Work(lane, table.id, table.version), at


async def oldest_due(
    db: Database, wanted: Mapping[Lane, int]
) -> dict[Lane, list[tuple[int, Work]]]:
    """Up to so many entries of each lane that are due and not leased, each with its due time."""
    now = now_ms()
    sets = [(lane, _key(shard, lane)) for lane in wanted for shard in keys.SHARDS]
    replies = await db.call_each(
        [
            ("ZRANGE", key, 0, now, "BYSCORE", "LIMIT", 0, wanted[lane], "WITHSCORES")
            for lane, key in sets
        ]
    )
    found: dict[Lane, list[tuple[int, Work]]] = {lane: [] for lane in wanted}
    for (lane, key), reply in zip(sets, replies, strict=True):
        for member, score in zip(reply[::2], reply[1::2], strict=True):
            try:
                found[lane].append((int(float(score)), Work.parse(lane, member.decode())))
            except ValueError:
                # Left for a release that can read it, but out of the way of other games' work.
                log.error("an unreadable entry of due work was put off", extra={"lane": lane})
                await db.call("ZADD", key, "XX", now + _LONGEST_BACKOFF_MS, member)
    return {lane: sorted(found[lane], key=lambda due: due[0])[: wanted[lane]] for lane in wanted}


async def lease(db: Database, work: Work) -> bool:
    """Take due work for a while. Of racing dispatchers, one gets it."""
    now = now_ms()
    return bool(await db.run(_LEASE, [work.key], (work.member, now, now + LEASE_MS)))


async def begin(db: Database, work: Work) -> int:
    """Renew the lease as a job starts. Returns which try this is, or 0 if the work is done."""
    shard = keys.shard_of(work.game_id)
    touched = [work.key, keys.in_shard(shard, f"tries:{work.member}"), _begun_key(shard)]
    return int(await db.run(_BEGIN, touched, (work.member, now_ms(), f"{work.lane} {work.member}")))


async def abandoned(db: Database) -> list[Work]:
    """Work that a job began and left undone until its lease ran out. Each is reported once.

    A lease has moved it to the back of its lane, behind any backlog, though it has had its wait.
    """
    replies = await asyncio.gather(
        *(
            db.run(
                _ABANDONED,
                [_begun_key(shard), *(_key(shard, lane) for lane in LANES)],
                (now_ms(), *LANES),
            )
            for shard in keys.SHARDS
        )
    )
    return [Work.parse(*entry.decode().split()) for reply in replies for entry in reply]


async def drop(db: Database, work: Work) -> None:
    await db.call("ZREM", work.key, work.member)


def _key(shard: str, lane: Lane) -> str:
    return keys.in_shard(shard, f"due:{lane}")


def _begun_key(shard: str) -> str:
    return keys.in_shard(shard, "begun")
