"""Request counts that all replicas share."""

from collections.abc import Mapping

from harmonies_service.store import keys
from harmonies_service.store.database import Command, Database

WINDOW_SECONDS = 60


async def add(db: Database, window: int, counts: Mapping[str, int]) -> dict[str, int]:
    """Add to each bucket of this window, and return the totals."""
    commands: list[Command] = []
    for bucket, count in counts.items():
        key = keys.rate(window, bucket)
        commands += [("INCRBY", key, count), ("EXPIRE", key, 2 * WINDOW_SECONDS)]
    return dict(zip(counts, (await db.call_each(commands))[::2], strict=True))
