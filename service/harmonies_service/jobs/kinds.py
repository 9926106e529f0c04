"""Kinds of job, and the lanes in which they wait."""

from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.jobs.bot import Bot


class Lane(Struct, frozen=True):
    """A queue of jobs. Lanes with the same `process` share it, in each worker."""

    name: str
    process: str
    # RQ's bookkeeping costs more than a clock or a score does, so one RQ job may carry many.
    batch: int = 1
    # Jobs wait outside RQ, where owners take turns. RQ holds just enough to keep a process busy.
    queue_length: int = 1
    # Its jobs mostly wait, so RQ only starts them, and they go on side by side under their leases.
    detached: bool = False
    # An idle dispatcher looks this often for new jobs. One that is due sooner has to wake it.
    look_ms: int = 3_000


# The shortest clock is a second, so every clock is seen before it runs out.
URGENT = Lane("urgent", "quick", batch=32, queue_length=2, look_ms=750)
REPLIES = Lane("replies", "bot")
HINTS = Lane("hints", "bot")
BACKGROUND = Lane("background", "bot")
OUTBOX = Lane("outbox", "quick", batch=16, queue_length=2)
NETWORK = Lane("network", "network", batch=64, queue_length=2, detached=True)
EXPIRY = Lane("expiry", "quick", batch=16)
# A process takes its lanes in this order.
LANES = {lane.name: lane for lane in (URGENT, OUTBOX, REPLIES, HINTS, BACKGROUND, NETWORK, EXPIRY)}


class Job(Struct, frozen=True, array_like=True):
    """The base of all jobs. A kind's tag and fields are stored, so only add fields with defaults.

    A job may run more than once, even twice at a time, so its handler must make that harmless.
    """

    lane: ClassVar[Lane]
    # How long a job whose worker went silent, or that failed, waits for its next try.
    lease_ms: ClassVar[int] = 6_000
    # After this many tries the wait doubles each time, up to `longest_wait_ms`.
    quick_tries: ClassVar[int] = 3
    longest_wait_ms: ClassVar[int] = 300_000
    # It frees memory, so it runs even while Redis is too full for RQ.
    runs_when_full: ClassVar[bool] = False


class JobContext(Context, frozen=True, kw_only=True):
    """What a handler works with."""

    bot: Bot


# It returns None once the job is done, or else the time at which to run it again.
Handler = Callable[[JobContext, Any], Awaitable[int | None]]


def decode(context: Context, text: bytes) -> Job | None:
    """None for damage, and for a kind that only a later release knows."""
    try:
        fields = msgspec.json.decode(text)
        job: Job = msgspec.convert(fields, context.wiring.jobs[fields[0]][0])
    except (ValueError, LookupError, TypeError):
        return None
    return job
