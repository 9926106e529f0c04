"""The one way to change what is stored: read, decide, commit, and after losing a race, again.

A commit is a batch of writes to one shard. It lands whole if each of its checks holds, and
otherwise not at all. There are no locks.
"""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import msgpack

from harmonies_service.metrics import CONFLICTS
from harmonies_service.refusal import Code, Refusal, Revoked
from harmonies_service.storage import keys
from harmonies_service.storage.database import Argument, Command, Database, Script
from harmonies_service.storage.formats import REVISION_BYTES, Format
from harmonies_service.storage.receipts import Receipt

_Value = TypeVar("_Value")
_MAX_TRIES = 100
_REVISION_END = str(REVISION_BYTES - 1)

# Its first argument is the batch in MessagePack, since redis-py spends as long on each argument as
# on a short command. Records follow, since Lua would copy and hash them twice. A check is a reply,
# then the read that must give it.
_COMMIT = Script("""
local batch, call = cmsgpack.unpack(ARGV[1]), redis.call
local checks, proof, writes, channels, put = unpack(batch)
for at = 1, #checks do
    local reply = call(unpack(checks[at], 2)) or ''
    if type(reply) == 'table' then reply = table.concat(reply) end
    if reply ~= checks[at][1] then
        return not (proof[1] and call(unpack(proof, 2)) == proof[1]) and at
    end
end
for at = 1, #put do call('SET', put[at], ARGV[at + 1], 'KEEPTTL') end
for at = 1, #writes do call(unpack(writes[at])) end
-- A refused wake-up only delays readers, so it must not fail a batch that has been written.
for at = 1, #channels do redis.pcall('PUBLISH', channels[at], '') end
""")
# Lua's decoder is older than MessagePack's type for bytes, which msgspec always writes.
_pack = msgpack.Packer(use_bin_type=False).pack


class Conflict(Exception):
    """Another commit came first, and nothing was written. `index` is that of the failed check."""

    def __init__(self, index: int = -1) -> None:
        self.index = index


class Batch:
    """`attempt` counts the batches before it that lost their race."""

    def __init__(self, shard: str, attempt: int = 0) -> None:
        self.shard, self.attempt = shard, attempt
        self.frees_memory = False  # If so, it lands even on a full Redis.
        self.checks: list[Command] = []
        self.records: dict[str, bytes] = {}  # They are written first.
        self.writes: list[Command] = []
        # A check that holds only once this batch has landed. The Redis client sends a batch again
        # when the answer is lost, and it must not then lose a race against itself.
        self.proof: Command = ()
        self._channels: list[str] = []

    def check(self, reply: bytes | int, *read: str | bytes) -> None:
        """Land only if the read gives this reply. Nil counts as empty, and a list as joined."""
        self.checks.append((reply, *read))

    def guard(self, key: str, record: bytes | None) -> None:
        """Land only if the key's record still has this revision or, with None, is still absent."""
        self.checks.append(_revision_check(key, record or b""))

    def require_fewer(self, key: str, most: int) -> None:
        """Land only if the sorted set has fewer members. Unlike a count, it seldom races."""
        self.check(b"", "ZRANGE", key, str(most - 1), str(most - 1))

    async def load(self, db: Database, key: str, stored_as: Format[_Value]) -> _Value | None:
        """Read a record, and land only if it stays as it is."""
        self.guard(key, record := await db.call("GET", key))
        return None if record is None else stored_as.unpack(record)

    def put(
        self, key: str, stored_as: Format[_Value], value: _Value, *, compress: bool = False
    ) -> bytes:
        """Write a record under a new revision. Returns its bytes."""
        record = self.records[key] = stored_as.pack(value, compress=compress, revised=True)
        self.proof = _revision_check(key, record)
        return record

    def add(self, *command: Argument) -> None:
        # As strings, since Lua would pass numbers on in its own way. See Script.
        self.writes.append(tuple([a if isinstance(a, (str, bytes)) else str(a) for a in command]))

    def wake(self, channel: str) -> None:
        self._channels.append(channel)

    async def commit(self, db: Database, *, confirmed: bool = True) -> None:
        """Raises Conflict if a check fails. Only a `confirmed` commit waits for replicas."""
        # A cluster must be told all keys, in case their slot is moving. One server needs none.
        touched = [keys.unused(self.shard)]
        if db.clustered:
            named = {str(c[2]) for c in self.checks} | {str(w[1]) for w in self.writes}
            touched = [*named, *self.records.keys() - named] or touched
        batch = _pack((self.checks, self.proof, self.writes, self._channels, [*self.records]))
        script = _COMMIT.when_full if self.frees_memory else _COMMIT
        run = db.write if confirmed and db.min_replicas else db.run
        if failed := await run(script, touched, (batch, *self.records.values())):
            raise Conflict(failed - 1)


async def transact(
    db: Database,
    shard: str,
    decide: Callable[[Batch], Awaitable[_Value]],
    receipt: Receipt[_Value] | None = None,
) -> _Value:
    """Commit the batch that `decide` fills, and return its outcome.

        async def decide(batch: Batch) -> int:
            counter = await batch.load(db, key, COUNTER_FORMAT) or Counter(0)
            batch.put(key, COUNTER_FORMAT, Counter(counter.value + 1))
            return counter.value

    `decide` runs again after losing a race, so it must do no harm outside its batch. With a
    `receipt` the commit is made once, and every later call gets the first outcome.
    """
    for attempt in range(_MAX_TRIES):
        if attempt:
            await pause_before(attempt)
        batch = Batch(shard, attempt)
        try:
            outcome = await decide(batch)
        except Conflict:
            continue
        except Refusal as refusal:
            # A retry is often refused just because its first try has landed.
            if receipt and not isinstance(refusal, Revoked) and (found := await find(db, receipt)):
                return receipt.replay(found)
            raise
        own_checks = len(batch.checks)
        if receipt:
            receipt.add_to(batch.checks, batch.writes, outcome)
        try:
            if batch.writes or batch.records or receipt or db.min_replicas:
                await batch.commit(db)
        except Conflict as conflict:
            if not (
                receipt and conflict.index >= own_checks and (found := await find(db, receipt))
            ):
                CONFLICTS.inc()
                continue
            if found != receipt.held:
                return receipt.replay(found)
        return outcome
    raise too_busy()


async def pause_before(attempt: int) -> None:
    """Spread out the losers of a race, so that they do not all meet again."""
    if attempt > 1:
        await asyncio.sleep(random.uniform(0, 0.002 * attempt))


def too_busy() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "Too many requests race for one change. Try again.")


def _revision_check(key: str, record: bytes) -> Command:
    return record[:REVISION_BYTES], "GETRANGE", key, "0", _REVISION_END


async def find(db: Database, receipt: Receipt[Any]) -> bytes | None:
    """An earlier receipt, if there is one."""
    found = next(filter(None, await db.call_each(receipt.reads)), None)
    if found and db.min_replicas:  # Its first try may never have been confirmed.
        await Batch(keys.shard_of_key(receipt.key)).commit(db)
    return found
