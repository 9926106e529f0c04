"""Routes to the past: a game's record and frames, and lists of finished games."""

from typing import Annotated

from litestar import Controller, get
from litestar.params import QueryParameter

from harmonies_service.accounts import store as accounts
from harmonies_service.features.games.events import Ending
from harmonies_service.features.games.model.game import Origin
from harmonies_service.features.games.play import frames
from harmonies_service.features.games.routes import examples
from harmonies_service.features.games.routes.parameters import GAME_PATH, GameId, PlayerOrBotId
from harmonies_service.features.games.wire.requests import BUILT_IN_IDS, MAX_VERSION
from harmonies_service.features.games.wire.schemas import FramePage, GameRecord
from harmonies_service.features.history import lookup, packing, reading
from harmonies_service.features.history.schemas import HistoryPage, RecordPage
from harmonies_service.features.history.store import ArchivedGame
from harmonies_service.http.parameters import PLAYER_PATH, Limit, cursor_parameter
from harmonies_service.http.request import TOKEN_OPTIONAL, TOKEN_REQUIRED, ApiRequest
from harmonies_service.refusal import Code
from harmonies_service.settings import Settings

HistoryCursor = Annotated[str | None, cursor_parameter("[0-9a-f]{36}")]


def _archived(settings: Settings) -> ArchivedGame:
    return packing.archived(Ending.of(*examples.resigned_game(settings)), 0)


def _record(settings: Settings) -> GameRecord:
    return packing.record(_archived(settings))


def _history(settings: Settings) -> HistoryPage:
    return HistoryPage([reading.view(examples.GAME_ID, _archived(settings))], None)


def _records(settings: Settings) -> RecordPage:
    listed = reading.listed_record(examples.GAME_ID, _archived(settings))
    return RecordPage([listed], str(_archived(settings).finished_at))


EXAMPLES = [_record, _history, _records]


class HistoryController(Controller):
    @get(
        f"{GAME_PATH}/record",
        tags=["following"],
        security=TOKEN_OPTIONAL,
        errors=[Code.GAME_NOT_OVER],
    )
    async def get_record(self, request: ApiRequest, game_id: GameId) -> GameRecord:
        """Export a game that is over.

        Creating a game from the record replays it; with fewer of its `moves`, that forks a
        position. If a lasting player sat in the game, its record outlasts it.
        """
        return await lookup.record(request.context, request.user, game_id)

    @get(f"{GAME_PATH}/frames", tags=["following"], security=TOKEN_OPTIONAL)
    async def list_frames(
        self,
        request: ApiRequest,
        game_id: GameId,
        start: Annotated[
            int, QueryParameter(ge=0, le=MAX_VERSION, description="The first frame to give.")
        ] = 0,
        limit: Annotated[
            int, QueryParameter(ge=1, le=1000, description="The most frames to give.")
        ] = 1000,
    ) -> FramePage:
        """Replay a game, move by move.

        Frame 0 is the start, and frame n follows the record's nth move, so moves that were taken
        back have none. The last frame is the game as it stands. Each shows the caller only what
        they could see then.
        """
        found = await lookup.open_past(request.context, request.user, game_id)
        game, timeline = await found.tell(request.context)
        return await frames.page(request.context, game, timeline, found.seat, start, limit)

    @get("/v1/me/history", tags=["history"], security=TOKEN_REQUIRED)
    async def list_my_history(
        self, request: ApiRequest, cursor: HistoryCursor = None, limit: Limit = 20
    ) -> HistoryPage:
        """List my finished games."""
        member = request.member
        return await reading.history(request.context, member.key, cursor, limit, public_only=False)

    @get(f"{PLAYER_PATH}/history", tags=["history"], security=TOKEN_OPTIONAL)
    async def list_history(
        self,
        request: ApiRequest,
        player_id: PlayerOrBotId,
        cursor: HistoryCursor = None,
        limit: Limit = 20,
    ) -> HistoryPage:
        """List a player's finished games.

        Others see only the public ones. A built-in bot keeps no history.
        """
        member = request.user.optional_member()
        if player_id in BUILT_IN_IDS:
            return HistoryPage([], None)
        key = (await accounts.require(request.context.db, player_id)).key
        own = member is not None and member.key == key
        return await reading.history(request.context, key, cursor, limit, public_only=not own)

    @get("/v1/records", tags=["history"], errors=[Code.UNAVAILABLE])
    async def list_records(
        self,
        request: ApiRequest,
        cursor: Annotated[str | None, cursor_parameter("[0-9]{1,15}")] = None,
        limit: Limit = 20,
        origin: Annotated[
            Origin | None,
            QueryParameter(description="Only this origin. Without it, `played` and `fixed_deal`."),
        ] = None,
    ) -> RecordPage:
        """List the records of public games.

        These are the archived ones, in which a lasting player sat. A reader who comes back with
        the last `next_cursor` gets each new one once. A cursor belongs to its `origin`.
        """
        return await reading.records(request.context, origin, cursor, limit)
