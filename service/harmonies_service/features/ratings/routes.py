"""Routes that list players."""

from typing import Annotated

from litestar import Controller, get
from litestar.params import QueryParameter

from harmonies_service.features.games.routes.parameters import Around
from harmonies_service.features.players import profiles
from harmonies_service.features.ratings import listing, store
from harmonies_service.features.ratings.schemas import LeaderboardKind, PlayerPage
from harmonies_service.features.ratings.store import CURSOR_PATTERN
from harmonies_service.http.parameters import Limit, cursor_parameter
from harmonies_service.http.request import ApiRequest
from harmonies_service.refusal import Code
from harmonies_service.settings import Settings

Cursor = Annotated[str | None, cursor_parameter(CURSOR_PATTERN)]


def _page(_: Settings) -> PlayerPage:
    return PlayerPage([profiles.built_in("bot-expert")], None)


EXAMPLES = [_page]


class LadderController(Controller):
    tags = ("ratings",)

    @get("/v1/leaderboard", errors=[Code.NOT_FOUND, Code.UNAVAILABLE])
    async def get_leaderboard(
        self,
        request: ApiRequest,
        cursor: Cursor = None,
        limit: Limit = 20,
        kind: Annotated[LeaderboardKind, QueryParameter(description="Whom to list.")] = "all",
        around: Around = None,
    ) -> PlayerPage:
        """List the best players.

        Left out is whoever has a provisional rating, or has played no rated game for 30 days.
        """
        kinds = (False, True) if kind == "all" else (kind == "bots",)
        ladders = [store.leaderboard(request.context.settings, bots=bots) for bots in kinds]
        if around and not cursor:
            cursor = await listing.cursor_around(request.context, ladders, around, limit)
        return await listing.page(request.context, ladders, cursor, limit)

    @get("/v1/bots", errors=[Code.UNAVAILABLE])
    async def list_bots(
        self,
        request: ApiRequest,
        cursor: Cursor = None,
        limit: Limit = 20,
        online: Annotated[
            bool | None, QueryParameter(description="Only those online, or only the others.")
        ] = None,
    ) -> PlayerPage:
        """List the bots that can be challenged.

        These are all programs, and the built-in levels. With `online` a page can be short, or even
        empty, although more follow.
        """
        return await listing.page(request.context, [store.PROGRAMS], cursor, limit, online)
