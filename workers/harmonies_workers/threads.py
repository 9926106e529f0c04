"""The threads in which RQ workers run."""

import logging
import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from uuid import uuid4

from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from harmonies_service.context import Context
from harmonies_service.jobs.kinds import Lane
from harmonies_service.metrics import JOB_FAILURES
from harmonies_service.storage.connection import REDIS_ERRORS, describe
from harmonies_workers import jobs, queues

log = logging.getLogger(__name__)
# Its lines quote a job's arguments, and call a lost connection a crash. Ours say the same without.
logging.getLogger("rq.worker").setLevel(logging.CRITICAL)

_BLOCK_SECONDS = 2
_SILENT_SOCKET_SECONDS = 4
_WORKER_TTL_SECONDS = 30
_RESTART_SECONDS = 0.5
_RELIEF_SECONDS = 2


class _Worker(SimpleWorker):
    death_penalty_class = TimerDeathPenalty  # Signals reach only the main thread.
    # RQ would raise the socket's timeout, and stay that long with a master that hangs.
    connection_timeout = _SILENT_SOCKET_SECONDS


class WorkerThread(threading.Thread):
    """Runs the jobs of some lanes, the earlier lanes first, and outlasts Redis's outages.

    It has a loop of its own, since `Worker.work` needs the main thread and hides why it stopped.
    """

    def __init__(
        self,
        context: Context,
        lanes: Sequence[Lane],
        on_job: Callable[[], None],
        prepare: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(name=lanes[0].thread, daemon=True)
        self._shared, self._lanes, self._on_job, self._prepare = context, lanes, on_job, prepare
        self._busy = threading.Lock()
        self._ending = self._failing = False

    def run(self) -> None:
        if self._prepare:
            self._prepare()
        jobs.prepare_thread(self._shared)
        while not self._ending:
            try:
                # Connecting anew finds the new master after a failover.
                with queues.connect(self._shared.settings, _SILENT_SOCKET_SECONDS) as client:
                    self._work([queues.queue_of(lane, client) for lane in self._lanes])
            except Exception as error:
                JOB_FAILURES.labels(self._lanes[0].name).inc()
                if not self._failing:
                    unexpected = not isinstance(error, REDIS_ERRORS)
                    log.error("cannot take jobs from RQ: %s", describe(error), exc_info=unexpected)
                self._failing = True
                time.sleep(_RESTART_SECONDS)

    def finish(self) -> None:
        """Return once the job in hand is done. No other will start."""
        self._ending = True
        self._busy.acquire()

    def _work(self, lanes: list[Queue]) -> None:
        worker: Any = _Worker(
            lanes,
            # A job names its worker, and that leads to the process even after RQ's keys were lost.
            name=f"{os.getpid()}-{uuid4().hex}",
            connection=lanes[0].connection,
            serializer=JSONSerializer,
            worker_ttl=_WORKER_TTL_SECONDS,
            exception_handlers=_report_failure,
        )
        worker.register_birth()
        relieved = time.monotonic()
        served = dict.fromkeys(lanes, relieved)
        try:
            while not self._ending:
                # Now and then the lane that has waited longest goes first, so that none starves.
                due = time.monotonic() > relieved + _RELIEF_SECONDS
                relieving = due and not queues.front_has_priority(lanes[0])
                order = sorted(lanes, key=served.__getitem__) if relieving else lanes
                if taken := self._take(worker, order):
                    self._execute(worker, *taken)
                    served[taken[1]] = time.monotonic()
                if relieving:
                    relieved = time.monotonic()
                if self._failing:
                    log.info("taking jobs from RQ again")
                self._failing = False
        finally:
            with suppress(*REDIS_ERRORS):
                worker.register_death()

    def _take(self, worker: Any, order: list[Queue]) -> tuple[Job, Queue] | None:
        if worker.should_run_maintenance_tasks:
            worker.run_maintenance_tasks()
        try:
            return Queue.dequeue_any(
                order, _BLOCK_SECONDS, worker.connection, serializer=JSONSerializer
            )
        except DequeueTimeout:
            worker.heartbeat()
            return None

    def _execute(self, worker: _Worker, job: Job, queue: Queue) -> None:
        if self._ending:
            queue.push_job_id(job.id, at_front=True)
            return
        with self._busy:
            self._on_job()
            worker.execute_job(job, queue)


def _report_failure(job: Job, _: object, error: BaseException, __: object) -> None:
    """For a job that RQ could not run, or could not record as done."""
    lane = job.origin.removeprefix("harmonies-")
    JOB_FAILURES.labels(lane).inc()
    log.error(
        "an RQ job failed: %s: %s", type(error).__name__, describe(error), extra={"lane": lane}
    )
