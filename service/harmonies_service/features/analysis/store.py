"""Hints. They lie beside a game, so asking for one changes neither its version nor its log."""

from harmonies_engine import BotLevel, Move, Position
from harmonies_service.jobs.kinds import HINTS, Job
from harmonies_service.storage import keys
from harmonies_service.storage.batch import Batch
from harmonies_service.storage.database import Database
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.records import Format, Stored

HINT = KeyKind("hint:GAME:VERSION:LEVEL", "a hint, for an hour", backup=None)
_KEPT_SECONDS = 60 * 60


class StoredHint(Stored):
    """A seat's question to the bot. `moves` is None until a worker has answered."""

    game_id: str
    version: int
    level: BotLevel
    position: Position
    moves: tuple[Move, ...] | None = None


HINT_FORMAT = Format(StoredHint)


class AnswerHint(Job, frozen=True, tag="hint"):
    lane = HINTS
    game_id: str
    version: int
    level: str


def hint_channel(game_id: str) -> str:
    return keys.channel("hint", game_id)


async def read(db: Database, game_id: str, version: int, level: str) -> StoredHint | None:
    blob = await db.call("GET", HINT(game_id, version, level))
    return None if blob is None else HINT_FORMAT.unpack(blob)


def write(batch: Batch, hint: StoredHint) -> None:
    """Asking the same again keeps the first question, and its answer."""
    key, only_if_new = HINT(hint.game_id, hint.version, hint.level), ["NX"] * (hint.moves is None)
    batch.add("SET", key, HINT_FORMAT.pack(hint), "EX", _KEPT_SECONDS, *only_if_new)
    batch.wake(hint_channel(hint.game_id))
