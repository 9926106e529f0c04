"""The outbox: how a commit in one shard has effects in others, exactly once.

A commit publishes events about its subject, a game or a player, as one entry of that subject's
outbox. A job hands the entries, in order, to each feature that subscribes to them. One that fails
keeps its place, and the others go on. An entry can come again after a crash, so a subscriber
commits under `Delivery.receipt`.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from hashlib import sha256
from itertools import groupby
from typing import Any, Generic, TypeVar, cast

import msgspec

from harmonies_service.context import Context
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import OUTBOX, Job, JobContext
from harmonies_service.migrations import upgrades
from harmonies_service.storage import keys
from harmonies_service.storage.errors import Unavailable, too_new
from harmonies_service.storage.formats import Format, Stored, StoredValue
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.receipts import Receipt
from harmonies_service.storage.transaction import Batch

ENTRIES = KeyKind("outbox:SUBJECT", "events of a game or a player that subscribers have yet to get")
APPLIED = KeyKind("applied:HASH", "a subscriber's receipt for an event")
PROGRESS = KeyKind("progress:HASH", "how far a subscriber has come with a long task")

# A receipt outlasts any outage while its entry is in the outbox, and afterwards any job with it.
KEPT_SECONDS, _KEPT_SECONDS_ONCE_DELIVERED = 30 * 24 * 60 * 60, 180
# So long may a subscriber take. And so long do all wait for one that a fault of Redis has stopped,
# so that a short outage does not change the order in which they get an event.
_PATIENCE_SECONDS = 10


class Event(StoredValue, frozen=True):
    """The base of published events. Tag and fields are stored, so only add fields with defaults.

    An event holds all that its subscribers need, since its subject may be gone when they get it.
    """


_Event = TypeVar("_Event", bound=Event, covariant=True)
_Outcome = TypeVar("_Outcome")


class Delivery(Generic[_Event]):
    """The events of one commit that concern one subscriber. `name` is the same each time."""

    def __init__(self, name: str, at: int, events: Sequence[_Event]) -> None:
        self.name, self.at, self.events = name, at, events
        self.receipts: set[str] = set()

    @property
    def event(self) -> _Event:
        """For a subscriber to one kind, since a commit publishes at most one event of each."""
        (only,) = self.events
        return only

    def receipt(
        self, shard: str, purpose: str, stored_as: Format[_Outcome] | None = None
    ) -> Receipt[_Outcome]:
        """For one commit of the subscriber. `purpose` sets it apart from all others of anyone."""
        self.receipts.add(key := APPLIED.in_shard(shard, _hash(f"{self.name} {purpose}".encode())))
        return Receipt(key, stored_as, KEPT_SECONDS)

    async def in_steps(
        self, context: Context, purpose: str, step: Callable[[str | None], Awaitable[str | None]]
    ) -> int | None:
        """Take one step of a long task, and give what the subscriber is to return.

        `step` goes on from a cursor, and gives the next one or None. It must bear a repeat.
        """
        key = PROGRESS(_hash(f"{self.name} {purpose}".encode()))
        self.receipts.add(key)
        if (cursor := await context.db.call("GET", key)) == b"":
            return None
        following = await step(cursor and cursor.decode())
        await context.db.call("SET", key, following or "", "EX", KEPT_SECONDS)
        return context.clock.now() if following else None


# It returns None once it is done, or else the time at which to call it again.
Subscriber = Callable[[JobContext, Delivery[Any]], Awaitable[int | None]]


class Entry(Stored, array_like=True):
    number: int
    at: int
    events: list[dict[str, Any]]
    waiting: dict[str, list[str]]  # features, and the tags of the events that each has yet to get
    name: str = ""  # the hash of the entry as it was published, once it has changed


ENTRY_FORMAT = Format(Entry, upgrades.news_to_entry)


class Deliver(Job, frozen=True, tag="deliver"):
    """`number` only sets the job apart from one that is running, and may have missed the entry."""

    lane = OUTBOX
    subject: str
    number: int


def publish(
    context: Context,
    batch: Batch,
    subject: str,
    events: Sequence[Event],
    *,
    owner: str,
    at: int,
    number: int = 0,
) -> None:
    """Have the events delivered once the batch has landed. `subject` is an id in its shard.

    Equal events with the same `at` and `number` count as one.
    """
    waiting = {
        feature: tags
        for feature, wanted in context.wiring.subscriptions.items()
        if (tags := [str(e.__struct_config__.tag) for e in events if type(e) in wanted])
    }
    if waiting:
        entry = Entry(number, at, msgspec.to_builtins(events, builtin_types=[bytes]), waiting)
        batch.add("RPUSH", ENTRIES(subject), ENTRY_FORMAT.pack(entry))
        due.schedule(batch, Deliver(subject, number or at), owner, at, at)


async def deliver(context: JobContext, job: Deliver) -> int | None:
    held: dict[str, int | Exception] = {}  # features that must get an earlier entry first, and why
    for record in await context.db.call("LRANGE", ENTRIES(job.subject), 0, -1):
        entry, receipts = ENTRY_FORMAT.unpack(record), list[str]()
        entry.name = entry.name or _hash(record)
        for feature in [feature for feature in entry.waiting if feature not in held]:
            try:
                if again := await _hand_over(context, entry, feature, receipts):
                    held[feature] = again
                else:
                    del entry.waiting[feature]
            except Exception as error:
                young = context.clock.now() < entry.at + _PATIENCE_SECONDS * 1000
                if young and isinstance(error, Unavailable):
                    raise
                held[feature] = error
        batch = Batch(keys.shard_of(job.subject))
        if entry.waiting:
            batch.add("LINSERT", ENTRIES(job.subject), "AFTER", record, ENTRY_FORMAT.pack(entry))
        batch.add("LREM", ENTRIES(job.subject), 1, record)
        await batch.commit(context.db, confirmed=False)
        await context.db.call_each([("EXPIRE", r, _KEPT_SECONDS_ONCE_DELIVERED) for r in receipts])
    # A failure would slow the job down, so it is raised only once no other feature has work left.
    if times := [reason for reason in held.values() if isinstance(reason, int)]:
        return min(times)
    for reason in held.values():
        raise cast(Exception, reason)
    return None


async def imported(context: Context, batch: Batch, subject: str, record: bytes) -> None:
    due.schedule(batch, Deliver(subject, 0), subject[:16], 0, 0)


async def _hand_over(
    context: JobContext, entry: Entry, feature: str, receipts: list[str]
) -> int | None:
    """Adds the feature's receipts to `receipts` if it is done."""
    wanted = context.wiring.subscriptions.get(feature, {})
    kinds = {kind.__struct_config__.tag: kind for kind in wanted}
    if not kinds.keys() >= set(entry.waiting[feature]):
        raise too_new(f"has an event for {feature} that this release cannot deliver")
    its_own = [event for event in entry.events if event["type"] in entry.waiting[feature]]
    events = [msgspec.convert(event, kinds[event["type"]]) for event in its_own]
    deliveries = []
    for subscriber, some in groupby(events, lambda event: wanted[type(event)]):
        deliveries.append(delivery := Delivery(entry.name, entry.at, list(some)))
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                if again := await subscriber(context, delivery):
                    return again
        except TimeoutError:
            raise Unavailable(f"{feature} took over {_PATIENCE_SECONDS} s for an event") from None
    receipts += [key for delivery in deliveries for key in delivery.receipts]
    return None


def _hash(text: bytes) -> str:
    return sha256(text).hexdigest()[:24]
