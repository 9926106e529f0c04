"""A game in an export. Its index entries and its timer are rebuilt from it."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from harmonies_service.backups.kinds import Backup, Line
from harmonies_service.features.games.model.event_log import unpack_event
from harmonies_service.features.games.model.game import GAME_FORMAT, StoredGame
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.storage.store import STATE
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import damaged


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


async def take(db: Database, key: str) -> GameLine | None:
    game_id = key.rpartition(":")[2]
    state, entries = await store.read_bytes(db, game_id)
    return GameLine(game_id, state or b"", entries) if state is not None or entries else None


GAME_BACKUP = Backup("game", GameLine, take, GameLine.verified)
