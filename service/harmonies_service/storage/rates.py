"""Request counts that all replicas share."""

from collections.abc import Mapping

from harmonies_service.storage.database import Command, Database
from harmonies_service.storage.keys import KeyKind

WINDOW_SECONDS = 60
RATE = KeyKind("rate:MINUTE:RATE:WHO", "a count of requests")


async def add(db: Database, window: int, counts: Mapping[str, int]) -> dict[str, int]:
    """Add to each bucket of this window, and return the totals."""
    commands: list[Command] = []
    for bucket, count in counts.items():
        key = RATE.unsharded(window, bucket)
        commands += [("INCRBY", key, count), ("EXPIRE", key, 2 * WINDOW_SECONDS)]
    return dict(zip(counts, (await db.call_each(commands))[::2], strict=True))
