"""The bot, as jobs call it."""

import asyncio

from harmonies_bot import REDUCED_BUDGET, choose_turn
from harmonies_engine import BotLevel, Move, Position
from harmonies_service.context import Context
from harmonies_service.metrics import BOT_FALLBACKS, BOT_HURRIED

# An idle worker starts a job within milliseconds, or at its dispatcher's next look.
_LATE_MS = 250


def should_hurry(context: Context, due_at: int) -> bool:
    """A job that starts late shows that the workers are behind, and that others are waiting."""
    return context.settings.full_search == "off" and context.clock.now() > due_at + _LATE_MS


async def play(position: Position, level: BotLevel, *, hurried: bool = False) -> list[Move]:
    """Searches beside the job's event loop, which goes on renewing the lease."""
    if hurried:
        BOT_HURRIED.labels(level).inc()
    return await asyncio.to_thread(
        choose_turn,
        position,
        level,
        budget=REDUCED_BUDGET if hurried else None,
        on_fallback=lambda failed: BOT_FALLBACKS.labels(failed).inc(),
    )
