"""The bot, as jobs call it. It is imported on use, so that only one process loads Numba."""

import asyncio
from collections.abc import Sequence
from typing import Self, TypedDict

from msgspec import Struct

from harmonies_engine import BotLevel, Move, Position
from harmonies_engine.levels import nearest_level
from harmonies_service.context import Context
from harmonies_service.jobs.bot import Ratings, Valued
from harmonies_service.metrics import BOT_FALLBACKS, BOT_HURRIED

# An idle worker starts a job within milliseconds, or at its dispatcher's next look.
_LATE_MS = 250


class _Limits(TypedDict, total=False):
    budget: int
    time_limit: None


_FULL_SEARCH: _Limits = {"time_limit": None}


class WorkerBot(Struct, frozen=True):
    """Searches beside the job's event loop, which goes on renewing the lease."""

    hurried: bool = False
    full: bool = False

    @classmethod
    def for_job(cls, context: Context, due_at: int) -> Self:
        """A job that starts late shows that the workers are behind, and that others are waiting."""
        if context.settings.full_search == "on":
            return cls(full=True)
        return cls(hurried=context.clock.now() > due_at + _LATE_MS)

    async def play(
        self, position: Position, level: BotLevel | int, *, rated: bool = False
    ) -> list[Move]:
        from harmonies_bot import choose_turn

        # A level's rating is that of its full search, however busy the machine is.
        limits = _FULL_SEARCH if rated else self._limits(level)
        return await asyncio.to_thread(choose_turn, position, level, on_fallback=_count, **limits)

    async def analyse(
        self, position: Position, level: BotLevel, count: int, ratings: Ratings
    ) -> Sequence[Valued]:
        from harmonies_bot import SearchFailed, analyse

        try:
            return await asyncio.to_thread(
                analyse,
                position,
                level,
                count,
                ratings=ratings,
                on_fallback=_count,
                **self._limits(level),
            )
        except SearchFailed:
            return []

    async def review(
        self, position: Position, moves: Sequence[Move], ratings: Ratings
    ) -> tuple[Valued, Valued]:
        from harmonies_bot import review_turn

        return await asyncio.to_thread(
            review_turn, position, moves, ratings=ratings, on_fallback=_count
        )

    def _limits(self, level: BotLevel | int) -> _Limits:
        from harmonies_bot import REDUCED_BUDGET

        if self.hurried:
            BOT_HURRIED.labels(level if isinstance(level, str) else nearest_level(level)).inc()
            return {"budget": REDUCED_BUDGET}
        return _FULL_SEARCH if self.full else {}


def _count(failed: str) -> None:
    BOT_FALLBACKS.labels(failed).inc()
