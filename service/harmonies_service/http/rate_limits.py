"""Limits on requests a minute, shared by all replicas.

A process decides from its own counts, so a request, and above all a refusal, costs no round trip.
Counts settle with Redis in batches; until then, other replicas' requests go unseen.
"""

import asyncio
import math
from collections import Counter

from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import rates
from harmonies_service.storage.errors import Unavailable, Unreadable

_SETTLE_SECONDS = 0.25


class Rate(Struct, frozen=True):
    """Something that is limited by the minute, to the setting `rate_<name>`."""

    name: str
    counts: str


class RateLimits:
    def __init__(self, context: Context) -> None:
        self._settings = context.settings
        self._db, self._clock = context.db, context.clock
        self._window = 0
        self._known: Counter[str] = Counter()
        self._unsettled: Counter[str] = Counter()

    def charge(self, rate: Rate, who: str, count: int = 1) -> None:
        """Refuses once the rate is used up. A count of -1 gives a request back."""
        if self._settings.rate_limit == "off":
            return
        window, elapsed = divmod(self._clock.now() / 1000, rates.WINDOW_SECONDS)
        if window != self._window:
            self._window, self._known, self._unsettled = int(window), Counter(), Counter()
        bucket, most = f"{rate.name}:{who}", getattr(self._settings, f"rate_{rate.name}")
        if count >= 0 and self._known[bucket] >= most:
            raise Refusal(
                Code.RATE_LIMITED,
                f"At most {most} {rate.counts} a minute. Wait for Retry-After.",
                retry_after=math.ceil(rates.WINDOW_SECONDS - elapsed),
            )
        self._known[bucket] += count
        self._unsettled[bucket] += count

    async def run(self) -> None:
        """Settle counts until cancelled."""
        while True:
            await asyncio.sleep(_SETTLE_SECONDS)
            window, counts = self._window, self._unsettled
            if not counts:
                continue
            self._unsettled = Counter()
            try:
                totals = await rates.add(self._db, window, counts)
            except (Unavailable, Unreadable):
                continue  # This process's own counts still hold.
            if window == self._window:
                for bucket, total in totals.items():
                    self._known[bucket] = max(self._known[bucket], total + self._unsettled[bucket])
