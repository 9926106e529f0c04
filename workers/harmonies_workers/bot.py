"""The bot, as jobs call it."""

import asyncio

from harmonies_bot import choose_turn
from harmonies_engine import BotLevel, Move, Position
from harmonies_service.metrics import BOT_FALLBACKS


async def play(position: Position, level: BotLevel) -> list[Move]:
    """Searches beside the job's event loop, which goes on renewing the lease."""
    return await asyncio.to_thread(
        choose_turn, position, level, on_fallback=lambda failed: BOT_FALLBACKS.labels(failed).inc()
    )
