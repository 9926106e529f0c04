"""One worker process.

The main thread dispatches. One thread scores games and fires clocks, and another plays bot turns
and hints, so a long search never makes a clock late. A third starts posts to webhooks.
"""

import asyncio
import logging
import signal
from collections.abc import Callable

from harmonies_bot import warm_up
from harmonies_service import features
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import LANES, START_TASKS, JobContext
from harmonies_service.settings import Settings
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import Unavailable
from harmonies_service.storage.wakeups import Wakeups
from harmonies_workers import bot
from harmonies_workers.dispatcher import Dispatcher
from harmonies_workers.threads import WorkerThread

log = logging.getLogger(__name__)

_WATCH_SECONDS = 0.5


async def work(settings: Settings, on_ready: Callable[[], None]) -> bool:
    """Work until SIGTERM or SIGINT, then finish the jobs in hand. False if a part died instead."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for signum in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(signum, stop.set)
    features.load("jobs")
    context = JobContext(db=Database(settings.redis_url), settings=settings, bot=bot.WorkerBot())
    await context.set_clock()
    dispatcher, wakeups = Dispatcher(context), Wakeups(context.db)

    def prepare_bot() -> None:
        log.info("loading the bot; the first start after installing compiles it, and bots wait")
        warm_up()
        on_ready()
        log.info("worker ready")

    with wakeups.listen(due.CHANNEL) as alarm:

        def refill() -> None:
            if dispatcher.backlog:
                loop.call_soon_threadsafe(alarm.ring)

        threads = [
            WorkerThread(
                context,
                [lane for lane in LANES.values() if lane.thread == name],
                refill,
                prepare_bot if name == "bot" else None,
            )
            for name in {lane.thread for lane in LANES.values()}
        ]
        for thread in threads:
            thread.start()
        parts = (dispatcher.run(alarm), wakeups.run(), context.follow_redis(), stop.wait())
        tasks: list[asyncio.Task[object]] = [asyncio.create_task(part) for part in parts]
        once = asyncio.create_task(_run_start_tasks(context))
        ended: set[asyncio.Task[object]] = set()
        while not ended and all(thread.is_alive() for thread in threads):
            ended, _ = await asyncio.wait(
                tasks, timeout=_WATCH_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
        for task in (*tasks, once):
            task.cancel()
        for thread in threads:
            thread.finish()
    for task in ended:
        if error := task.exception():
            log.error("the worker failed", exc_info=error)
    return stop.is_set()


async def _run_start_tasks(context: JobContext) -> None:
    for task in START_TASKS:
        while True:
            try:
                await task(context)
                break
            except Unavailable:
                await asyncio.sleep(_WATCH_SECONDS)
