"""Noticing that an outage has ended, and extending all running clocks then.

This only shows players their new deadlines early. A clock that it misses is extended when its
deadline comes.
"""

import asyncio
from contextlib import suppress

from harmonies_service.context import Context
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.model.timers import TimeOut
from harmonies_service.features.games.play import clocks
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.storage import downtime, store
from harmonies_service.jobs import due, kinds
from harmonies_service.storage import keys
from harmonies_service.storage.errors import Unavailable, Unreadable
from harmonies_service.storage.transaction import Batch
from harmonies_service.storage.wakeups import Wakeups

_SIGN_SECONDS = 0.3
_WORTH_TELLING_MS = 2000  # A shorter stall is not worth a write to every game.
_GAMES_A_JOB = 16
_OWNER = "0" * 16


class ExtendClocks(kinds.Job, frozen=True, tag="extend_clocks"):
    """For a page of one shard's timers."""

    lane = kinds.EXPIRY
    shard: str
    outage_end: int
    cursor: int = 0


async def show_life(context: Context, wakeups: Wakeups) -> None:
    """Leave signs of life, regularly and on request, until this API process stops listening."""
    while not await context.set_clock():  # This machine's own time may be anything.
        await asyncio.sleep(_SIGN_SECONDS)
    with wakeups.listen(downtime.CHANNEL) as asked:
        while not wakeups.closing:
            with suppress(Unavailable, Unreadable):
                start, end = await downtime.sign(context) or (0, 0)
                if start and end - start >= _WORTH_TELLING_MS:
                    jobs = [ExtendClocks(shard, end) for shard in keys.SHARDS]
                    await asyncio.gather(*(_schedule(context, job) for job in jobs))
            await asked.wait(_SIGN_SECONDS)


async def extend_clocks(context: kinds.JobContext, job: ExtendClocks) -> None:
    async def decide(game: StoredGame | None, batch: Batch) -> None:
        # A clock that an earlier release started is left, so that it can still read the game.
        if game and game.deadline and game.counted_to:
            known = await downtime.read(context, game.counted_to)
            if extension := clocks.extension(game, known.ended):
                (change := Change(context, game)).extend_clock(extension)
                await change.add_to(batch)

    async def extend(member: bytes) -> None:
        timer = kinds.decode(context, due.Entry(job.shard, TimeOut.lane, member).job_text)
        if isinstance(timer, TimeOut):
            with suppress(Unreadable):  # Its own timer reports that.
                await store.update(context.db, timer.game_id, decide)

    timers = due.SCHEDULED.in_shard(job.shard, TimeOut.lane.name)
    cursor, page = await context.db.call("ZSCAN", timers, job.cursor, "COUNT", _GAMES_A_JOB)
    await asyncio.gather(*(extend(member) for member, _ in page))
    if cursor:
        await _schedule(context, ExtendClocks(job.shard, job.outage_end, cursor))


async def _schedule(context: Context, job: ExtendClocks) -> None:
    now = context.clock.now()
    due.schedule(batch := Batch(job.shard), job, _OWNER, now, now)
    await batch.commit(context.db, confirmed=False)
