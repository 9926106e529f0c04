"""Turns the due work that release 1.0 stored, as `GAME:VERSION:LEVEL`, into today's jobs."""

import logging
import re
from collections.abc import Mapping
from typing import Any

from harmonies_service.context import Context
from harmonies_service.features.analysis.store import AnswerHint
from harmonies_service.features.games.model.timers import Reschedule
from harmonies_service.jobs import due
from harmonies_service.storage import keys
from harmonies_service.storage.transaction import Batch

log = logging.getLogger(__name__)

_LANES = ("urgent", "replies", "hints", "background")
_MEMBER = re.compile(rf"({keys.ID_PATTERN}):([0-9]+):([a-z]*)")
_AT_ONCE = 200
_OWNER = "1" * 16


async def adopt_some(context: Context) -> bool:
    """Returns whether there was any."""
    sets = [(lane, due.OF_RELEASE_1_0.in_shard(s, lane)) for lane in _LANES for s in keys.SHARDS]
    replies = await context.db.call_each(
        [("ZRANGE", k, 0, _AT_ONCE, "WITHSCORES") for _, k in sets]
    )
    for (lane, key), reply in zip(sets, replies, strict=True):
        times = {m: int(float(at)) for m, at in zip(reply[::2], reply[1::2], strict=True)}
        if junk := await adopt(context, lane, times):
            log.error("an unreadable entry of due work was dropped", extra={"lane": lane})
            await context.db.call("ZREM", key, *junk)
    return any(replies)


async def adopt(context: Context, lane: str, times: Mapping[bytes, int]) -> list[bytes]:
    """Schedule each member for its time, at the latest. Returns those that name no work."""
    batches: dict[str, Batch] = {}
    junk = []
    for member, at in times.items():
        found: Any = _MEMBER.fullmatch(member.decode(errors="replace"))
        if not found:
            junk.append(member)
            continue
        game_id, version, level = found.groups()
        batch = batches.setdefault(shard := keys.shard_of(game_id), Batch(shard))
        batch.frees_memory = True  # Games cannot expire until their jobs are moved.
        batch.add("ZREM", due.OF_RELEASE_1_0.in_shard(shard, lane), member)
        batch.add("DEL", due.BEGUN_BY_RELEASE_1_0.in_shard(shard))
        job = AnswerHint(game_id, int(version), level) if level else Reschedule(game_id)
        entry = due.entry_of(shard, job, _OWNER)
        batch.add("ZADD", entry.key(due.SCHEDULED), "LT", at, entry.member)
    for batch in batches.values():
        await batch.commit(context.db)
    return junk
