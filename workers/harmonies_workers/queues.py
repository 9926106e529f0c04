"""RQ as we use it: JSON jobs, no forking, and workers that live in threads."""

import logging
import os
import threading
import time
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any
from uuid import uuid4

from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from harmonies_service.settings import Settings
from harmonies_service.store.address import Address
from harmonies_service.store.connection import REDIS_ERRORS, BlockingClient, blocking_client
from harmonies_service.store.due import Lane, Work
from harmonies_workers import jobs

log = logging.getLogger(__name__)

# RQ blocks on its queues for 15 s less than this.
_WORKER_TTL_SECONDS = 17
_SILENT_SOCKET_SECONDS = 4
_JOB_TIMEOUT_SECONDS = 60
_FORGET_JOB_SECONDS = 600
_RESTART_SECONDS = 0.5
_PASSED_OVER_SECONDS = 2


def connect(settings: Settings, timeout: float) -> BlockingClient:
    return blocking_client(Address.parse(settings.queue_url or settings.redis_url), timeout)


def queue_of(lane: Lane, client: BlockingClient) -> Queue:
    return Queue(f"harmonies-{lane}", connection=client, serializer=JSONSerializer)


def job_id(load: Sequence[Work]) -> str:
    """The same for the same work, so that a dispatcher sees what is queued already."""
    first = load[0]
    if len(load) == 1:
        return f"harmonies-{first.lane}-{first.game_id}-{first.version}{first.level}"
    members = " ".join(sorted(work.member for work in load))
    return f"harmonies-{first.lane}-{sha256(members.encode()).hexdigest()[:32]}"


def enqueue(queue: Queue, load: Sequence[Work], *, at_front: bool = False) -> None:
    """One job for all this work, which is of one lane."""
    first, alone = load[0], len(load) == 1
    queue.enqueue_call(
        jobs.perform if alone else jobs.perform_all,
        (first.lane, first.game_id, first.version, first.level)
        if alone
        else (first.lane, [work.member for work in load]),
        job_id=job_id(load),
        at_front=at_front,
        timeout=_JOB_TIMEOUT_SECONDS,
        result_ttl=0,
        ttl=_FORGET_JOB_SECONDS,
        failure_ttl=_FORGET_JOB_SECONDS,
    )


class Shift(threading.Thread):
    """Runs the jobs of some lanes, the earlier lanes first, and outlasts Redis's outages."""

    def __init__(
        self,
        settings: Settings,
        lanes: Sequence[Lane],
        on_job: Callable[[], None],
        prepare: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(name="+".join(lanes), daemon=True)
        self._settings = settings
        self._lanes = lanes
        self._prepare = prepare
        self.on_job = on_job
        self.busy = threading.Lock()
        self.ending = False

    def run(self) -> None:
        if self._prepare:
            self._prepare()
        jobs.prepare_thread(self._settings)
        client = connect(self._settings, _SILENT_SOCKET_SECONDS)
        while not self.ending:
            try:
                _ThreadWorker(self, [queue_of(lane, client) for lane in self._lanes], client).work(
                    logging_level="CRITICAL"
                )
            except REDIS_ERRORS:
                log.debug("the queue is unavailable")  # The dispatcher warns, with the cause.
            time.sleep(_RESTART_SECONDS)

    def finish(self) -> None:
        """Return once the job in hand is done. No other will start."""
        self.ending = True
        self.busy.acquire()


class _ThreadWorker(SimpleWorker):
    death_penalty_class = TimerDeathPenalty  # Signals reach only the main thread.
    max_connection_wait_time = 1.0
    # RQ would raise the socket's timeout to 12 s, and stay that long with a master that hangs.
    connection_timeout = _SILENT_SOCKET_SECONDS

    def __init__(self, shift: Shift, queues: list[Queue], client: BlockingClient) -> None:
        super().__init__(
            queues,
            # A job names its worker, and that leads to the process even after RQ's keys were lost.
            name=f"{os.getpid()}-{uuid4().hex}",
            connection=client,
            serializer=JSONSerializer,
            worker_ttl=_WORKER_TTL_SECONDS,
        )
        self._shift = shift
        self._served = {queue.name: time.monotonic() for queue in queues}

    def reorder_queues(self, reference_queue: Queue) -> None:
        """A lane that was long passed over gets one job, so that no load starves it for ever."""
        now = self._served[reference_queue.name] = time.monotonic()
        self._ordered_queues = sorted(
            self.queues, key=lambda queue: now - self._served[queue.name] < _PASSED_OVER_SECONDS
        )

    def execute_job(self, job: Job, queue: Queue) -> Any:
        if self._shift.ending:
            queue.push_job_id(job.id, at_front=True)
            self._stop_requested = True
            return
        with self._shift.busy:
            self._shift.on_job()
            super().execute_job(job, queue)
        self._stop_requested = self._shift.ending

    def _install_signal_handlers(self) -> None:
        """The process's main thread takes the signals."""

    def subscribe(self) -> None:
        """RQ's remote commands work through signals, so they are not taken."""
