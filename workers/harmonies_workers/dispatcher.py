"""Moves due work into RQ, no faster than RQ takes it.

A backlog therefore stays in the due sets, where each game has one entry, and the age of the oldest
says how far behind the workers are.
"""

import asyncio
import logging
import time
from itertools import compress

from harmonies_service.games.context import Context
from harmonies_service.store import due
from harmonies_service.store.connection import REDIS_ERRORS, describe
from harmonies_service.store.due import Lane, Work
from harmonies_service.store.errors import Unavailable, Unreadable
from harmonies_service.store.wakeups import Alarm
from harmonies_workers import queues

log = logging.getLogger(__name__)

# Commits wake the dispatcher. This finds clocks, leases that ran out and lost wake-ups.
_POLL_SECONDS = 0.2
_TAKE_OVER_SECONDS = 0.5
_QUEUE_SECONDS = 1.5
_QUEUE_LENGTH: dict[Lane, int] = {"urgent": 2, "replies": 4, "hints": 2, "background": 2}
# RQ's bookkeeping for a job costs more than a clock or a score does, so one job carries many.
_WORK_A_JOB: dict[Lane, int] = {"urgent": 64, "replies": 1, "hints": 1, "background": 1}
_WANTED = {lane: _QUEUE_LENGTH[lane] * _WORK_A_JOB[lane] for lane in due.LANES}


class Dispatcher:
    def __init__(self, context: Context) -> None:
        self._db = context.db
        client = queues.connect(context.settings, _QUEUE_SECONDS)
        self._queues = {lane: queues.queue_of(lane, client) for lane in due.LANES}
        self.backlog = False
        self._next_takeover = 0.0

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
        if time.monotonic() >= self._next_takeover:
            self._next_takeover = time.monotonic() + _TAKE_OVER_SECONDS
            await self._take_over()
        backlog = False
        for lane, entries in (await due.oldest_due(self._db, _WANTED)).items():
            if entries:
                backlog |= await self._fill(lane, [work for _, work in entries])
        self.backlog = backlog

    async def _take_over(self) -> None:
        """A dead worker's jobs go first, whatever the backlog."""
        for work in await due.abandoned(self._db):
            queue = self._queues[work.lane]
            if await due.lease(self._db, work):
                queue.remove(queues.job_id([work]))
                queues.enqueue(queue, [work], at_front=True)

    async def _fill(self, lane: Lane, waiting: list[Work]) -> bool:
        """Returns whether more work may be waiting than the queue had room for."""
        queue, size = self._queues[lane], _WORK_A_JOB[lane]
        loads = [waiting[start : start + size] for start in range(0, len(waiting), size)]
        # Set first: a job that starts after the queue was read must wake this dispatcher.
        self.backlog = True
        # RQ's calls block this loop, which has nothing else to do meanwhile.
        queued = set(queue.get_job_ids())
        full = len(queued) + len(loads) >= _QUEUE_LENGTH[lane]
        for load in loads:
            if len(queued) >= _QUEUE_LENGTH[lane]:
                break
            won = await asyncio.gather(*(due.lease(self._db, work) for work in load))
            leased = list(compress(load, won))
            if leased and queues.job_id(leased) not in queued:
                queues.enqueue(queue, leased)
                queued.add(queues.job_id(leased))
        return full
