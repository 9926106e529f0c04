"""Limits on requests a minute, shared by all replicas.

A process decides from its own counts, so a request, and above all a refusal, costs no round trip.
Counts settle with Redis in batches; until then, other replicas' requests go unseen.
"""

import asyncio
import math
import time
from collections import Counter
from typing import Literal

from harmonies_service.games.context import Context
from harmonies_service.games.refusal import Refusal
from harmonies_service.store import rates
from harmonies_service.store.errors import Unavailable, Unreadable

Rate = Literal["requests", "games", "bot_games", "players", "hints", "seat_hints"]

_SETTLE_SECONDS = 0.25
_WHAT: dict[Rate, str] = {
    "requests": "requests from one address",
    "games": "new games from one address",
    "bot_games": "games of bots alone from one address",
    "players": "new players from one address",
    "hints": "hints from one address",
    "seat_hints": "hints for one seat",
}


class RateLimits:
    def __init__(self, context: Context) -> None:
        settings = context.settings
        self._db = context.db
        self._enabled = settings.rate_limit == "on"
        self._limits: dict[Rate, int] = {rate: getattr(settings, f"rate_{rate}") for rate in _WHAT}
        self._window = 0
        self._known: Counter[str] = Counter()
        self._unsettled: Counter[str] = Counter()

    def charge(self, rate: Rate, who: str) -> None:
        if not self._enabled:
            return
        window, elapsed = divmod(time.time(), rates.WINDOW_SECONDS)
        if window != self._window:
            self._window, self._known, self._unsettled = int(window), Counter(), Counter()
        bucket = f"{rate}:{who}"
        if self._known[bucket] >= self._limits[rate]:
            raise Refusal(
                "rate_limited",
                f"At most {self._limits[rate]} {_WHAT[rate]} a minute. Wait for Retry-After.",
                retry_after=math.ceil(rates.WINDOW_SECONDS - elapsed),
            )
        self._known[bucket] += 1
        self._unsettled[bucket] += 1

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
