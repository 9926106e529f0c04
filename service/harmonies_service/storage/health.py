"""Whether Redis can serve, and whether it is set up to keep games."""

import asyncio
from typing import Any

from harmonies_service.storage.database import RECONNECT_SECONDS, Database, Script
from harmonies_service.storage.errors import ReadOnly, Unanswered, Unavailable

# Declared as writing, so it fails wherever a commit would, yet writes nothing.
_WRITE_PROBE = Script("return 1")
_READ_PROBE = Script("return redis.call('EXISTS', KEYS[1])", writes=False)

OLDEST_REDIS = 7


async def check_reachable(db: Database) -> None:
    """Raise Unavailable unless this is a Redis that can run our scripts."""
    async for master in db.masters():
        await master.call("PING")
        info = await _info(master)
        version = str(info.get("redis_version", OLDEST_REDIS))
        if int(version.partition(".")[0]) < OLDEST_REDIS:
            raise Unavailable(f"it is version {version}, and {OLDEST_REDIS}.0 or later is needed")
        mode = info.get("redis_mode") or info.get("server_mode")  # Valkey's name for it
        if mode in ("sentinel", "cluster") and mode != db.address.layout:
            raise Unavailable(f"it runs in {mode} mode, so its URL begins with redis+{mode}://")


async def check_can_wait(db: Database) -> None:
    """Raise Unavailable if Redis forbids WAIT, as some managed ones do."""
    async for master in db.masters():
        try:
            await master.call("WAIT", 0, 1)
        except Unavailable as error:
            if "with replica instances" not in str(error):  # That passes with the failover.
                raise Unavailable(f"HARMONIES_MIN_REPLICAS needs WAIT: {error}") from None


async def check_readable(db: Database) -> None:
    """Raise Unavailable if Redis is down, hung or loading."""
    await asyncio.gather(*(db.run(_READ_PROBE, [key]) for key in db.probe_keys()))


async def check_writable(db: Database) -> None:
    """Raise Unavailable also if Redis is read-only, full, or short of the replicas we demand."""
    await asyncio.gather(*(db.write(_WRITE_PROBE, [key], ()) for key in db.probe_keys()))


async def check_not_left_behind(db: Database, since: float) -> None:
    """Raise Unavailable if reads after `since` may have come from a master that was demoted.

    Only a write shows that, and only behind one address do connections stay with such a master.
    """
    if db.address.layout != "single":
        return
    try:
        await db.run(_WRITE_PROBE.when_full, db.probe_keys())
    except ReadOnly:
        if db.reconnected_at < since:  # It was too soon to connect anew.
            await asyncio.sleep(RECONNECT_SECONDS)
            await check_not_left_behind(db, since)
        return  # New connections find no master either, so nothing newer can be read.
    except Unanswered:
        raise  # A master holds writes back while it hands over.
    except Unavailable:
        pass  # A master can refuse writes too, as when its disk is full.
    if db.reconnected_at > since:
        raise Unavailable("its master changed during the request")


async def risks(db: Database) -> list[str]:
    """Settings under which this Redis can lose games."""
    found = set()
    async for master in db.masters():
        info = await _info(master)
        if not info:
            found.add("Redis refuses INFO, so its eviction and persistence cannot be checked.")
        if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
            found.add(f"Redis may evict keys (maxmemory-policy {policy}); set it to noeviction.")
        if not info.get("aof_enabled", 1):
            found.add("Redis has no append-only file, so a crash loses moves; set appendonly yes.")
    return sorted(found)


async def _info(db: Database) -> dict[str, Any]:
    try:
        return dict(await db.call("INFO"))
    except Unavailable:
        return {}  # An ACL may forbid INFO.
