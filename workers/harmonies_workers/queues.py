"""RQ's queues: one for each lane, holding JSON jobs."""

import re
from collections.abc import Sequence
from hashlib import sha256

from rq import Queue
from rq.serializers import JSONSerializer

from harmonies_service.jobs.due import Entry
from harmonies_service.jobs.kinds import Lane
from harmonies_service.jobs.running import LONGEST_RUN_SECONDS
from harmonies_service.settings import Settings
from harmonies_service.storage.address import Address
from harmonies_service.storage.connection import BlockingClient, blocking_client
from harmonies_workers import jobs

_FORGET_JOB_SECONDS = 600


def connect(settings: Settings, timeout: float) -> BlockingClient:
    return blocking_client(Address.parse(settings.queue_url or settings.redis_url), timeout)


def queue_of(lane: Lane, client: BlockingClient) -> Queue:
    return Queue(f"harmonies-{lane.name}", connection=client, serializer=JSONSerializer)


def job_id(entries: Sequence[Entry]) -> str:
    """The same for the same work, so that a dispatcher sees what is queued already."""
    if len(entries) == 1:
        words = re.findall(rb"\w+", entries[0].job_text)
    else:
        words = [sha256(b" ".join(sorted(e.member for e in entries))).hexdigest()[:32].encode()]
    return "-".join(["harmonies", entries[0].lane.name, *map(bytes.decode, words)])


def front_has_priority(queue: Queue) -> bool:
    """Whether the next job was put at the front, so that nothing else should go before it."""
    return any(job.meta.get("priority") for job in queue.get_jobs(0, 1))


def enqueue(queue: Queue, entries: Sequence[Entry], due_at: int, *, at_front: bool = False) -> None:
    """One RQ job for all these entries, which are of one lane."""
    queue.enqueue_call(
        jobs.run,
        (entries[0].lane.name, [(entry.shard, entry.member.decode()) for entry in entries], due_at),
        job_id=job_id(entries),
        at_front=at_front,
        meta={"priority": at_front},
        timeout=2 * LONGEST_RUN_SECONDS,
        result_ttl=0,
        ttl=_FORGET_JOB_SECONDS,
        failure_ttl=_FORGET_JOB_SECONDS,
    )
