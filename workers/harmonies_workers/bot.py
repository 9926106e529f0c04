"""The bot, as jobs call it."""

import asyncio
from functools import partial

from harmonies_bot import REDUCED_BUDGET, choose_turn
from harmonies_engine import BotLevel, Move, Position
from harmonies_service.context import Context
from harmonies_service.metrics import BOT_FALLBACKS, BOT_HURRIED

# An idle worker starts a job within milliseconds, or at its dispatcher's next look.
_LATE_MS = 250


def should_hurry(context: Context, due_at: int) -> bool:
    """A job that starts late shows that the workers are behind, and that others are waiting."""
    return context.settings.full_search == "off" and context.clock.now() > due_at + _LATE_MS


async def play(
    position: Position, level: BotLevel, *, rated: bool = False, hurried: bool = False
) -> list[Move]:
    """Searches beside the job's event loop, which goes on renewing the lease."""
    search = partial(choose_turn, on_fallback=lambda failed: BOT_FALLBACKS.labels(failed).inc())
    if rated:  # A level's rating is that of its full search, however busy the machine is.
        search = partial(search, time_limit=None)
    elif hurried:
        BOT_HURRIED.labels(level).inc()
        search = partial(search, budget=REDUCED_BUDGET)
    return await asyncio.to_thread(search, position, level)
