"""Keeps the last of Redis's memory for the games in play.

As Redis fills up, new games and players are refused: first those of the owners who store most, and
in the end everyone's.
"""

import asyncio
import time
from weakref import WeakKeyDictionary

from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.shared_read import SharedRead
from harmonies_service.storage.transaction import Batch

USAGE = KeyKind("usage", "roughly how many bytes each owner stores")
GAME_BYTES, PLAYER_BYTES = 7000, 500

# Shares of `maxmemory`.
_FIRST_REFUSED, _ALL_REFUSED = 0.75, 0.9
_FRESH_SECONDS = 0.05
_RETRY_SECONDS = 30

# An ACL may forbid INFO. Nothing is refused then, and the start warns of it.
_MEMORY = Script(
    """
local info = redis.pcall('INFO', 'memory')
local function field(name)
    return type(info) == 'string' and tonumber(info:match('\\n' .. name .. ':(%d+)')) or 0
end
return {field('used_memory') - field('mem_not_counted_for_evict'), field('maxmemory')}
""",
    writes=False,
)
_readings: WeakKeyDictionary[Database, tuple[float, SharedRead[float]]] = WeakKeyDictionary()


def count(batch: Batch, owner: str, size: int) -> None:
    """Add to what the owner stores or, with a negative size, take away."""
    batch.add("ZINCRBY", USAGE.in_shard(batch.shard), size, owner)
    if size < 0:
        batch.add("ZREMRANGEBYSCORE", USAGE.in_shard(batch.shard), "-inf", 0)


async def require(db: Database, owner: str) -> None:
    """Refuses if there is no room for more from this owner."""
    at, reading = _readings.get(db, (0.0, None))
    if reading is None or (reading.task.done() and time.monotonic() > at + _FRESH_SECONDS):
        _readings[db] = time.monotonic(), (reading := SharedRead(_share_used(db)))
    spare = (_ALL_REFUSED - await reading.result()) / (_ALL_REFUSED - _FIRST_REFUSED)
    if spare > 1:
        return
    parts = [USAGE.in_shard(shard) for shard in keys.SHARDS]
    own, tops = await asyncio.gather(
        db.call_each([("ZSCORE", part, owner) for part in parts]),
        db.call_each([("ZRANGE", part, -1, -1, "WITHSCORES") for part in parts]),
    )
    most = sum(float(top[1]) for top in tops if top)
    if spare <= 0 or sum(float(size or 0) for size in own) > spare * most:
        whose = "no new games or players" if spare <= 0 else "no more from those who store most"
        raise Refusal(
            Code.UNAVAILABLE,
            f"The game store is nearly full, and takes {whose}. Games in play go on."
            " Deleting games makes room.",
            retry_after=_RETRY_SECONDS,
        )


async def _share_used(db: Database) -> float:
    """Of the fullest server."""
    servers = await asyncio.gather(*(db.run(_MEMORY, [key]) for key in db.probe_keys()))
    return max(used / most if most else 0.0 for used, most in servers)
