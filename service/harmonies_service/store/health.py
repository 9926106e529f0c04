"""Whether Redis can serve, and whether it is set up to keep games."""

from typing import Any

from harmonies_service.store import keys
from harmonies_service.store.database import Database, Script
from harmonies_service.store.errors import Unavailable

# Declared as writing, so it fails wherever a commit would, yet writes nothing.
_PROBE = Script("return 1")


OLDEST_REDIS = 7


async def check_reachable(db: Database) -> None:
    """Raise Unavailable unless this is a Redis that can run our scripts."""
    await db.call("PING")
    version = str((await _info(db)).get("redis_version", OLDEST_REDIS))
    if int(version.partition(".")[0]) < OLDEST_REDIS:
        raise Unavailable(f"it is version {version}, and {OLDEST_REDIS}.0 or later is needed")


async def check_writable(db: Database) -> None:
    """Raise Unavailable if Redis is down, hung, loading, read-only or full."""
    await db.run(_PROBE, [keys.in_shard(keys.SHARDS[0], "probe")])


async def risks(db: Database) -> list[str]:
    """Settings under which this Redis can lose games."""
    info = await _info(db)
    found = []
    policy = info.get("maxmemory_policy", "noeviction")
    if policy != "noeviction":
        found.append(f"Redis may evict keys (maxmemory-policy {policy}); set it to noeviction.")
    if not info.get("aof_enabled", 1):
        found.append("Redis has no append-only file, so a crash loses moves; set appendonly yes.")
    return found


async def _info(db: Database) -> dict[str, Any]:
    try:
        return dict(await db.call("INFO"))
    except Unavailable:
        return {}  # An ACL may forbid INFO.
