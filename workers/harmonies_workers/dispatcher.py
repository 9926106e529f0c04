"""Moves due work into RQ, no faster than RQ takes it.

A backlog therefore stays in the due sets, where each game has one entry, and the age of the oldest
says how far behind the workers are.
"""

import asyncio
import logging

from harmonies_service.games.context import Context
from harmonies_service.store import due
from harmonies_service.store.connection import REDIS_ERRORS, describe
from harmonies_service.store.due import Lane
from harmonies_service.store.errors import Unavailable, Unreadable
from harmonies_service.store.wakeups import Alarm
from harmonies_workers import queues

log = logging.getLogger(__name__)

# Commits wake the dispatcher. This finds clocks, leases that ran out and lost wake-ups.
_POLL_SECONDS = 0.2
_QUEUE_SECONDS = 1.5
_QUEUE_LENGTH: dict[Lane, int] = {"urgent": 32, "replies": 4, "hints": 2, "background": 2}


class Dispatcher:
    def __init__(self, context: Context) -> None:
        self._db = context.db
        client = queues.connect(context.settings, _QUEUE_SECONDS)
        self._queues = {lane: queues.queue_of(lane, client) for lane in due.LANES}
        self.backlog = False

    async def run(self, alarm: Alarm) -> None:
        failing = False
        while True:
            try:
                await self._dispatch()
            except (Unavailable, Unreadable, *REDIS_ERRORS) as error:
                if not failing:
                    log.warning("cannot dispatch work, and will keep trying: %s", describe(error))
                failing = True
                await asyncio.sleep(_POLL_SECONDS)
            else:
                if failing:
                    log.info("dispatching work again")
                failing = False
                await alarm.wait(_POLL_SECONDS)

    async def _dispatch(self) -> None:
        found = await due.oldest_due(self._db, _QUEUE_LENGTH)
        backlog = False
        for lane, entries in found.items():
            if not entries:
                continue
            # RQ's calls block this loop, which has nothing else to do meanwhile.
            queued = set(self._queues[lane].get_job_ids())
            backlog |= len(queued) + len(entries) >= _QUEUE_LENGTH[lane]
            self.backlog |= backlog
            for _, work in entries:
                if len(queued) >= _QUEUE_LENGTH[lane]:
                    break
                job_id = queues.job_id(work)
                if await due.lease(self._db, work) and job_id not in queued:
                    queues.enqueue(self._queues[lane], work)
                    queued.add(job_id)
        self.backlog = backlog
