"""A game in an export. Its index entries and its timer are rebuilt from it."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from harmonies_service.backups.kinds import Backup, Fate, Line
from harmonies_service.context import Context
from harmonies_service.features.games.model.event_log import unpack_event
from harmonies_service.features.games.model.game import GAME_FORMAT, StoredGame
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.storage.store import LOG, STATE
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import damaged
from harmonies_service.storage.transaction import Batch, transact


class GameLine(Line, frozen=True, tag="game"):
    id: Annotated[str, Meta(pattern=f"^{keys.ID_PATTERN}$")]
    state: bytes
    log: list[bytes]

    @property
    def key(self) -> str:
        return STATE(self.id)

    def verified(self) -> tuple[StoredGame, list[object]]:
        """The game and its history, if all can be read and the state belongs to the log's end.

        The history leaves payloads out, since a migration may add them.
        """
        game = GAME_FORMAT.unpack(self.state)
        events = [unpack_event(entry, version) for version, entry in enumerate(self.log, 1)]
        times = [event.at for event in events[-1:]]
        if (game.id, game.version, [game.updated_at]) != (self.id, len(events), times):
            raise damaged()
        return game, [replace(event, payload=None) for event in events]


async def _take(db: Database, key: str) -> GameLine | None:
    game_id = key.rpartition(":")[2]
    state, entries = await store.read_bytes(db, game_id)
    return GameLine(game_id, state or b"", entries) if state is not None or entries else None


async def _put(context: Context, line: GameLine) -> Fate:
    """Add the game, or the moves that Redis lacks."""
    game, history = line.verified()

    async def decide(batch: Batch) -> Fate:
        there = await _take(context.db, line.key)
        batch.guard(line.key, there.state if there else None)
        before, known = there.verified() if there else (None, [])
        if known[: len(history)] != history[: len(known)]:
            return "different there"
        if len(known) >= len(history):
            return "already there" if len(known) == len(history) else "further on there"
        game.last_entry = line.log[-1]
        await store.append(context, batch, before, game, line.log[len(known) :])
        return "written"

    return await transact(context.db, keys.shard_of(line.id), decide)


async def _discard(db: Database, line: GameLine) -> None:
    await db.call("DEL", STATE(line.id), LOG(line.id))


GAME_BACKUP = Backup("game", GameLine, _take, GameLine.verified, _put, _discard)
