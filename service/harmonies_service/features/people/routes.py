"""Routes about the people whom a player knows, the player's own data, and the server."""

from functools import cache
from importlib.metadata import version
from typing import Annotated

from litestar import Controller, Response, delete, get, put
from litestar.params import QueryParameter

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.principal import account_of
from harmonies_service.clock import to_datetime
from harmonies_service.features.games.routes import examples
from harmonies_service.features.people import exporting, following, opponents
from harmonies_service.features.people.schemas import (
    FollowingList,
    Opponent,
    OpponentList,
    PlayerData,
    ServerInfo,
)
from harmonies_service.features.players.routes import example_profile
from harmonies_service.http.parameters import ACCOUNT_CHANGES, PlayerId
from harmonies_service.http.rate_limits import Rate
from harmonies_service.http.request import TOKEN_REQUIRED, ApiRequest
from harmonies_service.refusal import Code
from harmonies_service.settings import Settings

_EXPORTS = Rate("exports", "exports from one address")
_version = cache(version)


def _opponents(settings: Settings) -> OpponentList:
    return OpponentList([Opponent(example_profile(settings), 5, 3, 2, examples.GAME_ID)])


def _following(settings: Settings) -> FollowingList:
    return FollowingList([example_profile(settings)])


def _data(settings: Settings) -> PlayerData:
    return PlayerData(example_profile(settings))


def _server(_: Settings) -> ServerInfo:
    noon = to_datetime(examples.NOON)
    return ServerInfo("1.2.0", noon, ["sign_in", "webhooks"], ["https://accounts.google.com"])


EXAMPLES = [_opponents, _following, _data, _server]


class PeopleController(Controller):
    path = "/v1"
    tags = ("people",)

    @get("/me/opponents", security=TOKEN_REQUIRED)
    async def list_opponents(
        self,
        request: ApiRequest,
        limit: Annotated[
            int, QueryParameter(ge=1, le=100, description="The most opponents to give.")
        ] = 100,
    ) -> OpponentList:
        """List the players whom I have met.

        It covers my last 500 finished games, practice too, but none that is annulled.
        """
        return await opponents.listed(request.context, request.member.key, limit)

    @get("/me/following", security=TOKEN_REQUIRED)
    async def list_following(self, request: ApiRequest) -> FollowingList:
        """List the players whom I follow."""
        return await following.listed(request.context, request.member.key)

    @put(
        "/me/following/{id:str}",
        status_code=204,
        security=TOKEN_REQUIRED,
        errors=[Code.FORBIDDEN, Code.LIMIT_REACHED, Code.INVALID_REQUEST],
    )
    async def follow_player(self, request: ApiRequest, player_id: PlayerId) -> None:
        """Follow a player.

        They are not told. A block between the two is a 403, and ends following both ways.
        """
        request.charge(ACCOUNT_CHANGES)
        member, db = request.member, request.context.db
        await following.follow(request.context, member, await accounts.require(db, player_id))

    @delete("/me/following/{id:str}", security=TOKEN_REQUIRED)
    async def unfollow_player(self, request: ApiRequest, player_id: PlayerId) -> None:
        """Stop following a player."""
        member, db = request.member, request.context.db
        await following.unfollow(request.context, member.key, await accounts.key_of(db, player_id))

    @get("/me/export", security=TOKEN_REQUIRED, shown_as=PlayerData)
    async def export_me(self, request: ApiRequest) -> Response[bytes]:
        """Download all that is stored about me."""
        account = await account_of(request.context, request.member)
        request.charge(_EXPORTS)
        return Response(await exporting.document(request.context, account))

    @get("/server")
    async def get_server(self, request: ApiRequest) -> ServerInfo:
        """Read the server's version and time, and what it offers."""
        context, settings = request.context, request.context.settings
        offered = sorted(word for word, is_on in context.wiring.offers.items() if is_on(settings))
        now = to_datetime(context.clock.now())
        return ServerInfo(_version("harmonies"), now, offered, [*settings.issuers()])
