"""Moves due work into RQ, no faster than RQ takes it.

A backlog therefore stays among the ready jobs, where owners take turns, and the age of the oldest
says how far behind the workers are.
"""

import asyncio
import logging
import math
import time
from itertools import compress, count

from harmonies_service.jobs import due, fair_share, kinds
from harmonies_service.jobs.kinds import LANES, OUTBOX, URGENT, Job, JobContext, Lane
from harmonies_service.jobs.running import attempt
from harmonies_service.storage.connection import REDIS_ERRORS, describe
from harmonies_service.storage.errors import Unavailable, Unreadable
from harmonies_service.storage.wakeups import Alarm
from harmonies_workers import queues

log = logging.getLogger(__name__)

# How long it rests while there is a backlog, or while Redis fails.
_POLL_SECONDS = 0.2
_RECONNECT_SECONDS = 2
_QUEUE_SECONDS = 1.5
# Scoring a game and telling its players are steps in these lanes, which share a process.
_QUICK = [lane for lane in LANES.values() if lane.process == URGENT.process]


class Dispatcher:
    def __init__(self, context: JobContext) -> None:
        self._context = context
        self._client = client = queues.connect(context.settings, _QUEUE_SECONDS)
        self._queues = {lane: queues.queue_of(lane, client) for lane in LANES.values()}
        self._turns = {lane: fair_share.Turns() for lane in LANES.values()}
        self._reconnect_at = 0.0
        self.backlog = False  # Whether a job that starts should wake this dispatcher.

    async def run(self, alarm: Alarm) -> None:
        failing = False
        while True:
            try:
                await self._dispatch(alarm)
                if failing:
                    log.info("dispatching work again")
                failing = False
                await self._rest(alarm)
            except (Unavailable, Unreadable, *REDIS_ERRORS) as error:
                if not failing:
                    log.warning("cannot dispatch work, and will keep trying: %s", describe(error))
                failing = True
                self._client.connection_pool.disconnect()
                await asyncio.sleep(_POLL_SECONDS)

    async def _rest(self, alarm: Alarm) -> None:
        """Until it is woken or a job is due. Its looks cost little, as some hosts bill commands.

        They find the jobs that were set for later, leases that will run out, and lost wake-ups.
        """
        if await alarm.wait(_POLL_SECONDS) or self.backlog:
            return
        context, step, soonest = self._context, URGENT.look_ms, math.inf
        for rested in count(0, step):
            lanes = [lane for lane in LANES.values() if rested % lane.look_ms < step]
            # Another dispatcher may have found jobs due, and died before it leased them.
            if len(lanes) == len(LANES) and await due.any_ready(context):
                return
            soonest = min(soonest, await due.soonest(context, lanes))
            left = soonest - context.clock.now() + 1
            if await alarm.wait(min(max(left, 0), step) / 1000) or left <= step:
                return

    async def _dispatch(self, alarm: Alarm) -> None:
        if time.monotonic() >= self._reconnect_at:
            self._reconnect_at = time.monotonic() + _RECONNECT_SECONDS
            if self.backlog:  # A master that was demoted would show full queues for ever.
                self._client.connection_pool.disconnect()
        waiting = await fair_share.peek(self._context, self._turns)
        # Set first: a job that starts after its queue was read must wake this dispatcher.
        self.backlog = any(waiting.values())
        passed = await self._let_pass([ready for lane in _QUICK for ready in waiting[lane]])
        for lane, jobs in waiting.items():
            freed = await self._free_memory([ready for ready in jobs if ready.redis_is_full])
            jobs = [ready for ready in jobs if not (ready.redis_is_full or ready in passed)]
            if (jobs and not await self._fill(lane, jobs)) or freed:
                alarm.ring()

    async def _let_pass(self, waiting: list[fair_share.Ready]) -> list[fair_share.Ready]:
        """Put the jobs that a backlog holds up before all of it, in whichever lane that is."""
        owners, queue = fair_share.crowded_out(waiting), self._queues[URGENT]
        passed: list[fair_share.Ready] = []
        for lane in (URGENT, OUTBOX):
            its_own = [r for r in waiting if r.entry.lane is lane and not r.redis_is_full]
            load = [ready for ready in its_own if ready.owner in owners][: lane.batch]
            if load and queue.count < 2 * URGENT.queue_length:
                if entries := await self._lease_all(load):
                    queues.enqueue(queue, entries, load[0].due_at, at_front=True)
                passed += load
        return passed

    async def _free_memory(self, jobs: list[fair_share.Ready]) -> bool:
        """A full Redis refuses RQ's writes, so jobs that make room run here. False if none did."""

        async def run(ready: fair_share.Ready) -> bool:
            job = kinds.decode(self._context, ready.entry.job_text)
            if not (job and job.runs_when_full and await self._lease(ready)):
                return False
            await attempt(self._context, ready.entry, job)
            return True

        return any(await asyncio.gather(*map(run, jobs)))

    async def _fill(self, lane: Lane, jobs: list[fair_share.Ready]) -> bool:
        """Returns False if the queue has room left because another dispatcher was quicker."""
        # RQ's calls block this loop, which has nothing else to do meanwhile.
        queue = self._queues[lane]
        queued = queue.get_job_ids()
        for start in range(0, len(jobs), lane.batch):
            load = jobs[start : start + lane.batch]
            first = self._turns[lane].goes_first(load[0], jobs)
            if len(queued) >= lane.queue_length and not first:
                break
            if not (entries := await self._lease_all(load)):
                return False
            if queues.job_id(entries) not in queued:
                queues.enqueue(queue, entries, load[0].due_at, at_front=first)
                queued.append(queues.job_id(entries))
            for ready in load:
                self._turns[lane].serve(ready)
        return True

    async def _lease_all(self, load: list[fair_share.Ready]) -> list[due.Entry]:
        return [r.entry for r in compress(load, await asyncio.gather(*map(self._lease, load)))]

    async def _lease(self, ready: fair_share.Ready) -> bool:
        if job := kinds.decode(self._context, ready.entry.job_text):
            return await fair_share.lease(self._context, ready, job.lease_ms)
        # Left for a release that can read it, but out of the way of other work.
        log.error(
            "an unreadable entry of due work was put off", extra={"lane": ready.entry.lane.name}
        )
        await fair_share.lease(self._context, ready, Job.longest_wait_ms)
        return False
