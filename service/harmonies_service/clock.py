"""Time as the service stores it: whole milliseconds since the epoch."""

import time
from datetime import UTC, datetime


class Clock:
    """Starts at this machine's time, and runs on from wherever it is set."""

    def __init__(self) -> None:
        self.set(time.time_ns() // 1_000_000)

    def now(self) -> int:
        return self._offset + time.monotonic_ns() // 1_000_000

    def set(self, now: int) -> None:
        self._offset = now - time.monotonic_ns() // 1_000_000


def to_datetime(ms: int) -> datetime:
    return datetime.fromtimestamp(ms / 1000, UTC)
