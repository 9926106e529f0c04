"""The outbox: how a commit in one shard has effects in others, exactly once.

A commit appends an entry to its subject's outbox, and schedules a job. The job hands the entries,
in order, to every consumer, and removes each once all have had it. An entry can come again after a
crash, so a consumer writes through `Delivery.once`, which remembers what it has applied.
"""

from collections.abc import Awaitable, Callable, Sequence
from hashlib import sha256

from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import OUTBOX, Job, JobContext, handler
from harmonies_service.storage.backup import copied
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

_AT_ONCE = 16
# A mark outlasts any outage while its entry is in the outbox, and afterwards any job that has it.
_MARK_SECONDS, _MARK_SECONDS_ONCE_DELIVERED = 30 * 24 * 60 * 60, 180


class Deliver(Job, frozen=True, tag="deliver"):
    """`number` only sets the job apart from one that is running, and may have missed the entry."""

    lane = OUTBOX
    subject: str
    number: int


def _imported(batch: Batch, subject: str, values: Sequence[bytes]) -> None:
    due.schedule(batch, Deliver(subject, 0), subject[:16], 0, 0)


ENTRIES = KeyKind(
    "outbox:GAME",
    "what players have yet to be told of a game",
    backup=copied("outbox list", then=_imported),
)
APPLIED = KeyKind(
    "applied:HASH", "that an outbox entry has reached one player", backup=copied("delivery mark")
)


class Delivery:
    """One entry on its way. `name` is the same each time that it comes."""

    def __init__(self, entry: bytes) -> None:
        self.entry, self.name = entry, sha256(entry).hexdigest()[:24]
        self.marks: set[str] = set()

    def once(self, batch: Batch, purpose: str, outcome: bytes = b"1") -> None:
        """Make the batch land only if no batch has for this entry and purpose.

        If one has, the commit returns the `outcome` of that one.
        """
        mark = APPLIED.in_shard(
            batch.shard, sha256(f"{self.name} {purpose}".encode()).hexdigest()[:24]
        )
        batch.unless_found([("GET", mark, ())])
        batch.add("SET", mark, outcome, "EX", _MARK_SECONDS)
        self.marks.add(mark)


Consumer = Callable[[JobContext, Delivery], Awaitable[None]]
_consumers: list[tuple[bool, Consumer]] = []


def consumer(*, last: bool = False) -> Callable[[Consumer], Consumer]:
    """Registers a consumer. One that tells people goes `last`, after what it tells of."""

    def register(function: Consumer) -> Consumer:
        _consumers.append((last, function))
        _consumers.sort(key=lambda pair: pair[0])
        return function

    return register


def post(batch: Batch, subject: str, number: int, entry: bytes, owner: str, now: int) -> None:
    """Two entries that are equal count as one."""
    batch.add("RPUSH", ENTRIES(subject), entry)
    due.schedule(batch, Deliver(subject, number), owner, now, now)


@handler
async def deliver(context: JobContext, job: Deliver) -> int | None:
    entries = await context.db.call("LRANGE", ENTRIES(job.subject), 0, _AT_ONCE - 1)
    for entry in entries:
        delivery = Delivery(entry)
        for _, consume in _consumers:
            await consume(context, delivery)
        await context.db.call("LREM", ENTRIES(job.subject), 1, entry)
        await context.db.call_each(
            [("EXPIRE", m, _MARK_SECONDS_ONCE_DELIVERED) for m in delivery.marks]
        )
    return context.clock.now() if len(entries) == _AT_ONCE else None
