"""The functions that RQ calls. Their names and arguments are stored in Redis, so they stay."""

import asyncio
import threading
from functools import cache

from msgspec.structs import replace

from harmonies_service.installed import WIRING
from harmonies_service.jobs import kinds
from harmonies_service.jobs.due import Entry
from harmonies_service.jobs.running import attempt
from harmonies_service.settings import Settings
from harmonies_service.storage.database import Database
from harmonies_workers import bot

_thread = threading.local()


def new_context(settings: Settings) -> kinds.JobContext:
    return kinds.JobContext(
        db=Database(settings.redis_url), settings=settings, wiring=WIRING, bot=bot.WorkerBot()
    )


def prepare_process(settings: Settings) -> None:
    """Make the event loop and connections that all its jobs use, and keep to Redis's time."""
    timekeeper = new_context(settings)
    asyncio.run_coroutine_threadsafe(timekeeper.set_clock(), _detached_loop()).result()
    asyncio.run_coroutine_threadsafe(timekeeper.follow_redis(), _detached_loop())
    _thread.runner = asyncio.Runner()
    _thread.context = replace(timekeeper, db=Database(settings.redis_url))


def run(lane: str, entries: list[tuple[str, str]], due_at: int) -> None:
    """Runs the jobs side by side, so that their commits share round trips and writes to disk."""
    context = replace(_thread.context, bot=bot.WorkerBot.for_job(_thread.context, due_at))

    async def attempt_all() -> None:
        async with asyncio.TaskGroup() as tasks:
            for shard, member in entries:
                entry = Entry(shard, kinds.LANES[lane], member.encode())
                if job := kinds.decode(context, entry.job_text):
                    tasks.create_task(attempt(context, entry, job))

    if kinds.LANES[lane].detached:
        asyncio.run_coroutine_threadsafe(attempt_all(), _detached_loop())
    else:
        _thread.runner.run(attempt_all())


@cache
def _detached_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="detached", daemon=True).start()
    return loop
