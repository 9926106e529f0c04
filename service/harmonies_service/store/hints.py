"""Hints. They lie beside a game, so asking for one changes neither its version nor its log."""

from harmonies_service.clock import now_ms
from harmonies_service.store import keys
from harmonies_service.store.batch import Batch
from harmonies_service.store.codec import pack, unpack
from harmonies_service.store.database import Database
from harmonies_service.store.due import Work
from harmonies_service.store.records import HintRequest

HINT_SECONDS = 60 * 60


async def read(db: Database, game_id: str, version: int, level: str) -> HintRequest | None:
    blob = await db.call("GET", keys.hint(game_id, version, level))
    return None if blob is None else unpack(blob, HintRequest)


def write_question(batch: Batch, hint: HintRequest) -> None:
    """Asking the same again keeps the first question, and its answer."""
    key, work = _place(hint)
    batch.add("SET", key, pack(hint), "NX", "EX", HINT_SECONDS)
    batch.add("ZADD", work.key, "NX", now_ms(), work.member)
    batch.wake(keys.WORK_CHANNEL)


def write_answer(batch: Batch, hint: HintRequest) -> None:
    key, work = _place(hint)
    batch.add("SET", key, pack(hint), "EX", HINT_SECONDS)
    batch.add("ZREM", work.key, work.member)
    batch.wake(keys.hint_channel(hint.game_id))


def _place(hint: HintRequest) -> tuple[str, Work]:
    name = (hint.game_id, hint.version, hint.level)
    return keys.hint(*name), Work("hints", *name)
