"""RQ's worker, set up to share itself among lanes and to outlast Redis's outages."""

import logging
import os
import re
import signal
import socket
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from uuid import uuid4

from rq import Queue, SimpleWorker, worker_registration
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import WorkerStatus

from harmonies_service.jobs.kinds import Lane
from harmonies_service.metrics import JOB_FAILURES
from harmonies_service.settings import Settings
from harmonies_service.storage.connection import REDIS_ERRORS, describe
from harmonies_workers import queues

log = logging.getLogger(__name__)

_RELIEF_SECONDS = 2
_MOST_PUT_OFF = 3  # jobs with priority that may go before a relief that is due
_JOB_ID = re.compile(r"harmonies-(\w+)-[\w-]+")


class Runner(SimpleWorker):
    """Runs the jobs of some lanes in this process, the earlier lanes first."""

    # With RQ's own values it would stay for minutes with a master that hangs or is back.
    dequeue_timeout = 2
    connection_timeout = 4
    max_connection_wait_time = 0.5

    def __init__(self, settings: Settings, lanes: Sequence[Lane], on_job: Callable[[], None]):
        client = queues.connect(settings, self.connection_timeout)
        super().__init__(
            [queues.queue_of(lane, client) for lane in lanes],
            # A job names its worker, and that leads to the process even after RQ's keys were lost.
            name=f"{os.getpid()}-{uuid4().hex}",
            serializer=JSONSerializer,
            worker_ttl=30,
            prepare_for_work=False,  # That would need Redis to be up.
        )
        self.hostname, self.pid = socket.gethostname(), os.getpid()
        self._on_job, self._lane, self._longest_waiting = on_job, lanes[0].name, self.queues[:]
        self._relieved_at, self._beat_at, self._failed_at = time.monotonic(), 0.0, 0.0
        self._put_off = 0

    def work_until_stopped(self) -> None:
        """`work` itself ends on most errors of Redis, such as a full or a read-only one."""
        for part in ("worker", "job", "queue", "registry"):
            logging.getLogger(f"rq.{part}").addFilter(self._relay)
        with suppress(StopRequested):
            while not self._stop_requested:
                try:
                    self.connection.delete(self.key)  # RQ refuses a name that seems to be in use.
                    self.work(logging_level="WARNING")
                except REDIS_ERRORS as error:
                    self._report_outage(error)
                # Connecting anew finds the new master after a failover.
                self.connection.connection_pool.disconnect()
                time.sleep(0 if self._stop_requested else self.max_connection_wait_time)

    def reorder_queues(self, reference_queue: Queue) -> None:
        self._longest_waiting.sort(key=lambda queue: queue == reference_queue)

    def execute_job(self, job: Job, queue: Queue) -> None:
        self._on_job()
        super().execute_job(job, queue)
        # Now and then the lane that has waited longest goes first, so that none starves.
        # It is decided after the job, since one with priority may have come meanwhile.
        if self._ordered_queues is self._longest_waiting:
            self._ordered_queues, self._relieved_at = self.queues, time.monotonic()
        if time.monotonic() <= self._relieved_at + _RELIEF_SECONDS:
            return
        if self._put_off < _MOST_PUT_OFF and queues.front_has_priority(self.queues[0]):
            self._put_off += 1
        else:
            self._ordered_queues, self._put_off = self._longest_waiting, 0

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        """RQ beats thrice between jobs, and each of its writes may wait for Redis's disk."""
        if pipeline is not None:
            super().heartbeat(timeout, pipeline)
        elif time.monotonic() > self._beat_at + self.dequeue_timeout:
            with self.connection.pipeline() as pipeline:
                # All that `rq info` needs, even for a queue never used or after keys were lost.
                pipeline.sadd(Queue.redis_queues_keys, *self.queue_keys())
                pipeline.hset(self.key, mapping=self.serialize() | {"state": self.get_state()})
                worker_registration.register(self, pipeline)
                super().heartbeat(timeout, pipeline)
                pipeline.execute()
            self._beat_at = time.monotonic()
            # Not at once, since a Redis may take heartbeats and still refuse to hand out jobs.
            if 0 < self._failed_at < self._beat_at - self.dequeue_timeout:
                log.info("taking jobs from RQ again")
                self._failed_at = 0

    def request_stop(self, signum: int, frame: object) -> None:
        """RQ's own calls Redis amid the job in hand, and abandons that at a second signal."""
        signal.signal(signum, signal.SIG_IGN)
        self._stop_requested = True
        if self.get_state() != WorkerStatus.BUSY:
            signal.alarm(1)  # Ends the process if Redis hangs while it signs off.
            raise StopRequested

    def subscribe(self) -> None:
        """No remote commands: their channel needs another ACL, and a timeout crashes its thread."""

    def _relay(self, record: logging.LogRecord) -> bool:
        """Logs a line of RQ's without what names a game, and an outage without a traceback."""
        if isinstance(error := sys.exception(), REDIS_ERRORS):
            self._report_outage(error)
            return False
        text = record.getMessage().partition("\n")[0]
        text += f": {type(error).__name__}: {describe(error)}" if error else ""
        if job := _JOB_ID.search(text):
            JOB_FAILURES.labels(job[1]).inc()
        log.log(record.levelno, "RQ: %s", _JOB_ID.sub(r"of \1", text), exc_info=record.exc_info)
        return False

    def _report_outage(self, error: BaseException) -> None:
        JOB_FAILURES.labels(self._lane).inc()
        if not self._failed_at:
            log.error("cannot take jobs from RQ: %s", describe(error))
        self._failed_at = time.monotonic()
