"""What every use case works with."""

import asyncio
import time
from contextlib import suppress

from msgspec import Struct, field

from harmonies_service.clock import Clock
from harmonies_service.settings import Settings
from harmonies_service.storage import health, keys
from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.errors import Unavailable

_TIME = Script("return redis.call('TIME')", writes=False)
_FOLLOW_SECONDS, _RETRY_SECONDS = 2, 0.1


class Context(Struct, frozen=True, kw_only=True):
    db: Database
    settings: Settings
    clock: Clock = field(default_factory=Clock)

    async def set_clock(self) -> bool:
        """Take the time from Redis, so that all processes share one. False if it did not answer."""
        asked = time.monotonic()
        try:
            seconds, micros = await self.db.run(_TIME, [keys.unused(keys.SHARDS[0])])
        except Unavailable:
            return False
        earliest = int(seconds) * 1000 + int(micros) // 1000
        # A slow answer says little, so a clock that it does not contradict stays as it is.
        if not earliest <= self.clock.now() <= earliest + (time.monotonic() - asked) * 1000:
            self.clock.set(earliest)
        return True

    async def follow_redis(self) -> None:
        """Until cancelled, keep to Redis's time, and notice when its master has changed."""
        while True:
            answered = await self.set_clock()
            with suppress(
                Unavailable
            ):  # A process that only reads would stay with a demoted master.
                await health.check_writable(self.db)
            await asyncio.sleep(_FOLLOW_SECONDS if answered else _RETRY_SECONDS)
