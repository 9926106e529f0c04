"""The RQ jobs. Their names and arguments are stored in Redis, so they are part of the format."""

import asyncio
import logging
import threading

from harmonies_bot import choose_turn
from harmonies_engine import Move, Position
from harmonies_service.games import upkeep
from harmonies_service.games.context import Context
from harmonies_service.metrics import BOT_FALLBACKS, JOB_FAILURES, JOB_SECONDS
from harmonies_service.settings import Settings
from harmonies_service.store import due
from harmonies_service.store.database import Database
from harmonies_service.store.due import Lane, Work
from harmonies_service.store.errors import Unavailable, Unreadable
from harmonies_service.store.records import Level

log = logging.getLogger(__name__)

_thread = threading.local()


def prepare_thread(settings: Settings) -> None:
    """Give this thread the event loop and connections that all its jobs use."""
    _thread.runner = asyncio.Runner()
    _thread.context = Context(Database(settings.redis_url), settings)


def perform(lane: Lane, game_id: str, version: int, level: str = "") -> None:
    _thread.runner.run(_attempt(_thread.context, Work(lane, game_id, version, level)))


def perform_all(lane: Lane, members: list[str]) -> None:
    """Side by side, so that their commits share round trips and writes to disk."""

    async def attempt_all() -> None:
        await asyncio.gather(*(_attempt(_thread.context, Work.parse(lane, m)) for m in members))

    _thread.runner.run(attempt_all())


async def _attempt(context: Context, work: Work) -> None:
    """Never raises: the due entry, not RQ, brings failed work round again."""
    lane = work.lane
    try:
        with JOB_SECONDS.labels(lane).time():
            if await due.begin(context.db, work):
                await upkeep.perform(context, work, _bot)
    except Unavailable as error:
        JOB_FAILURES.labels(lane).inc()
        log.warning("job put off, as Redis is unavailable: %s", error, extra={"lane": lane})
    except Exception as error:
        JOB_FAILURES.labels(lane).inc()
        log.error(
            "job failed, and will be tried again: %s",
            error,
            exc_info=not isinstance(error, Unreadable),
            extra={"lane": lane, "game": work.game_id, "version": work.version},
        )


def _bot(position: Position, level: Level) -> list[Move]:
    return choose_turn(
        position, level, on_fallback=lambda failed: BOT_FALLBACKS.labels(failed).inc()
    )
