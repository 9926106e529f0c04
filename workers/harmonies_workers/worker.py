"""The processes of one worker.

One dispatches. One scores games and fires clocks, and another plays bot turns and hints, so a long
search never makes a clock late. The last starts posts to webhooks.
"""

import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from harmonies_service.features.games.storage import downtime
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import LANES
from harmonies_service.settings import Settings
from harmonies_service.storage.errors import Unavailable, Unreadable
from harmonies_service.storage.wakeups import Wakeups
from harmonies_workers import jobs
from harmonies_workers.dispatcher import Dispatcher
from harmonies_workers.runner import Runner

log = logging.getLogger(__name__)


def processes(settings: Settings, on_ready: Callable[[], None]) -> dict[str, Callable[[], None]]:
    """What to run, by name, each in a fork of this process. The bot's calls `on_ready`."""
    started_jobs, job_starts = os.pipe()
    os.set_blocking(job_starts, False)

    def tell_dispatcher() -> None:
        with suppress(BlockingIOError):
            os.write(job_starts, b".")

    def run_lanes(name: str) -> None:
        jobs.prepare_process(settings)
        if name == "bot":
            log.info("loading the bot; the first start after installing compiles it, and bots wait")
            from harmonies_bot import warm_up

            warm_up()
            on_ready()
            log.info("worker ready")
        lanes = [lane for lane in LANES.values() if lane.process == name]
        Runner(settings, lanes, tell_dispatcher).work_until_stopped()

    runners = {lane.process: partial(run_lanes, lane.process) for lane in LANES.values()}
    return {"dispatcher": lambda: asyncio.run(_dispatch(settings, started_jobs)), **runners}


async def _dispatch(settings: Settings, started_jobs: int) -> None:
    context = jobs.new_context(settings)
    if await context.set_clock():
        with suppress(Unavailable, Unreadable):
            await downtime.watch(context)
    dispatcher, wakeups = Dispatcher(context), Wakeups(context.db)
    with wakeups.listen(due.CHANNEL) as alarm:

        def refill() -> None:
            if os.read(started_jobs, 4096) and dispatcher.backlog:
                alarm.ring()

        asyncio.get_running_loop().add_reader(started_jobs, refill)
        await asyncio.gather(dispatcher.run(alarm), wakeups.run(), context.follow_redis())
