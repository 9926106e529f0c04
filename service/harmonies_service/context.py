"""What every use case works with."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct, field

from harmonies_service.clock import Clock
from harmonies_service.settings import Settings
from harmonies_service.storage import health, keys
from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.errors import Unavailable

_TIME = Script("return redis.call('TIME')", writes=False)
_FOLLOW_SECONDS, _RETRY_SECONDS = 2, 0.1


class Wiring(Struct, frozen=True):
    """All features' declarations, by what looks them up. `feature.wire` makes it."""

    jobs: Mapping[object, tuple[Any, Callable[..., Awaitable[int | None]]]]  # by tag
    hooks: Mapping[type, Sequence[Callable[..., Awaitable[None]]]]
    subscriptions: Mapping[str, Mapping[Any, Callable[..., Awaitable[int | None]]]]  # by feature
    offers: Mapping[str, Callable[[Settings], object]]


class Context(Struct, frozen=True, kw_only=True):
    db: Database
    settings: Settings
    wiring: Wiring
    clock: Clock = field(default_factory=Clock)

    async def announce(self, event: object) -> None:
        """Call the features' hooks for this event, now. One that fails, fails the caller."""
        calls = [hook(self, event) for hook in self.wiring.hooks.get(type(event), ())]
        await (calls[0] if len(calls) == 1 else asyncio.gather(*calls))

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
            # A process that only reads would stay with a demoted master.
            with suppress(Unavailable):
                await health.check_writable(self.db)
            await asyncio.sleep(_FOLLOW_SECONDS if answered else _RETRY_SECONDS)
