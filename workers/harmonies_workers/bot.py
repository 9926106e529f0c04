"""The bot, as jobs call it."""

import asyncio
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from harmonies_bot import REDUCED_BUDGET, Candidate, SearchFailed, analyse, choose_turn, review_turn
from harmonies_engine import BotLevel, Move, Position
from harmonies_service.context import Context
from harmonies_service.metrics import BOT_FALLBACKS, BOT_HURRIED

# An idle worker starts a job within milliseconds, or at its dispatcher's next look.
_LATE_MS = 250


def should_hurry(context: Context, due_at: int) -> bool:
    """A job that starts late shows that the workers are behind, and that others are waiting."""
    return context.settings.full_search == "off" and context.clock.now() > due_at + _LATE_MS


class WorkerBot(Struct, frozen=True):
    """Searches beside the job's event loop, which goes on renewing the lease."""

    hurried: bool = False

    async def play(self, position: Position, level: BotLevel, *, rated: bool = False) -> list[Move]:
        search = partial(choose_turn, position, level, on_fallback=_count)
        if rated:  # A level's rating is that of its full search, however busy the machine is.
            return await asyncio.to_thread(search, time_limit=None)
        return await asyncio.to_thread(search, budget=self._budget(level))

    async def analyse(self, position: Position, level: BotLevel, count: int) -> list[Candidate]:
        try:
            return await asyncio.to_thread(
                analyse, position, level, count, budget=self._budget(level), on_fallback=_count
            )
        except SearchFailed:
            return []

    async def review(
        self, position: Position, moves: Sequence[Move]
    ) -> tuple[Candidate, Candidate]:
        return await asyncio.to_thread(review_turn, position, moves, on_fallback=_count)

    def _budget(self, level: BotLevel) -> int | None:
        if self.hurried:
            BOT_HURRIED.labels(level).inc()
        return REDUCED_BUDGET if self.hurried else None


def _count(failed: str) -> None:
    BOT_FALLBACKS.labels(failed).inc()
