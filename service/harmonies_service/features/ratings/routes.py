"""Routes that list players."""

from typing import Annotated

from litestar import Controller, get
from litestar.params import QueryParameter

from harmonies_service.features.players import profiles
from harmonies_service.features.ratings import listing
from harmonies_service.features.ratings.schemas import LeaderboardKind, PlayerPage
from harmonies_service.features.ratings.store import CURSOR_PATTERN, Ladder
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

    @get("/v1/leaderboard", errors=[Code.UNAVAILABLE])
    async def get_leaderboard(
        self,
        request: ApiRequest,
        cursor: Cursor = None,
        limit: Limit = 20,
        kind: Annotated[LeaderboardKind, QueryParameter(description="Whom to list.")] = "all",
    ) -> PlayerPage:
        """List the best players.

        A player whose rating is still provisional is left out.
        """
        ladders: list[Ladder] = ["people", "bots"] if kind == "all" else [kind]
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
        return await listing.page(request.context, ["programs"], cursor, limit, online)
