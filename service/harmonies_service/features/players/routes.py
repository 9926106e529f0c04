"""Routes of lasting players."""

from typing import Annotated

from litestar import Controller, delete, get, patch, post, put
from litestar.params import JSONBody, QueryParameter

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Member
from harmonies_service.accounts.principal import account_of
from harmonies_service.clock import to_datetime
from harmonies_service.features.games.routes import examples
from harmonies_service.features.games.routes.parameters import PlayerOrBotId
from harmonies_service.features.games.wire.requests import BUILT_IN_IDS
from harmonies_service.features.players import blocking, creating, deleting, devices, profiles
from harmonies_service.features.players.schemas import (
    BlockedPlayer,
    BlockList,
    NewCode,
    NewPlayer,
    Player,
    PlayerCode,
    Profile,
    ProfileChange,
    Rating,
    RecoveryCodeInfo,
    Stats,
    TokenInfo,
    TokenList,
)
from harmonies_service.http.parameters import ACCOUNT_CHANGES, PLAYER_PATH, PlayerId, id_parameter
from harmonies_service.http.rate_limits import Rate
from harmonies_service.http.request import TOKEN_REQUIRED, ApiRequest, api_key_guard
from harmonies_service.refusal import Code
from harmonies_service.settings import Settings

NEW_PLAYERS = Rate("players", "new players from one address")
LINK_CODE = "7KQ2M-X9D4T"


def _player(_: Settings) -> Player:
    return Player(examples.PLAYER_ID, "Ada", examples.secret("player"))


def example_profile(_: Settings) -> Profile:
    rating, stats = Rating(1612.4, 118.25, 12, False, 0), Stats(12, 7, 118, 96.5, 6)
    return Profile(examples.PLAYER_ID, "Ada", False, True, rating, stats, False, 41, "anyone")


def _code(_: Settings) -> PlayerCode:
    return PlayerCode(LINK_CODE, to_datetime(examples.NOON))


def _tokens(_: Settings) -> TokenList:
    token_id, noon = "c41e7a09d25b38f6017e9a4c", to_datetime(examples.NOON)
    phone = TokenInfo(token_id, "Phone", noon, True, noon)
    return TokenList([phone], RecoveryCodeInfo(noon, token_id))


def _blocks(_: Settings) -> BlockList:
    return BlockList([BlockedPlayer(examples.RIVAL_ID, "Mallory")])


def _to_profile(_: object) -> dict[str, object]:
    return {
        name: {"parameters": {"id": "$response.body#/id"}}
        for name in ("get_player", "list_history")
    }


EXAMPLES = [_player, example_profile, _code, _tokens, _blocks]


def _own(request: ApiRequest) -> tuple[Member, bytes]:
    """The actor and the target of a change to one's own account."""
    return request.member, request.member.key


class PlayersController(Controller):
    @post(
        "/v1/players",
        tags=["tables"],
        guards=[api_key_guard],
        idempotent=True,
        examples={"by_name": {"name": "Ada"}},
        links=_to_profile,
    )
    async def create_player(self, request: ApiRequest, data: JSONBody[NewPlayer]) -> Player:
        """Get one lasting token for many games.

        Sent when creating, joining or matching, it is bound to that seat and can play it.
        """
        request.charge(NEW_PLAYERS)
        return await creating.create_player(request.context, request.user, data, request.key)

    @get(PLAYER_PATH, tags=["players"], errors=[Code.UNAVAILABLE])
    async def get_player(self, request: ApiRequest, player_id: PlayerOrBotId) -> Profile:
        """Read a player's profile.

        The built-in bots have profiles too, without statistics.
        """
        if player_id in BUILT_IN_IDS:
            return await profiles.profile(request.context, player_id)
        return await profiles.profile(
            request.context, await accounts.require(request.context.db, player_id)
        )


class MeController(Controller):
    path = "/v1/me"
    tags = ("players",)
    security = TOKEN_REQUIRED

    @get()
    async def get_me(self, request: ApiRequest) -> Profile:
        """Read my profile."""
        return await profiles.profile(
            request.context, await account_of(request.context, request.member)
        )

    @patch(examples={"rename": {"name": "Ada L."}, "only_friends": {"challenges": "following"}})
    async def update_me(self, request: ApiRequest, data: JSONBody[ProfileChange]) -> Profile:
        """Change my name, or who may challenge me.

        Seats that are already taken keep the name that they had.
        """
        return await profiles.profile(
            request.context, await profiles.update(request.context, *_own(request), data)
        )

    @delete()
    async def delete_me(self, request: ApiRequest) -> None:
        """Delete my account.

        Every token stops at once. Within a minute the player has left waiting tables and resigned
        running games, and name and id are erased. Opponents keep their games, with a nameless seat.
        """
        await deleting.delete_player(request.context, *_own(request))

    @post("/codes", idempotent=True, examples={"for_a_second_device": {"kind": "link"}})
    async def create_code(self, request: ApiRequest, data: JSONBody[NewCode]) -> PlayerCode:
        """Make a code that gives another token.

        A link code lasts ten minutes and works once. A recovery code lasts until the next one
        replaces it.
        """
        request.charge(ACCOUNT_CHANGES)
        return await devices.make_code(request.context, *_own(request), data.kind, request.key)

    @get(
        "/tokens",
        links=lambda _: {"revoke_token": {"parameters": {"id": "$response.body#/tokens/0/id"}}},
    )
    async def list_tokens(self, request: ApiRequest) -> TokenList:
        """List my tokens.

        It also says which of them made the recovery code, and when.
        """
        account = await account_of(request.context, request.member)
        return await devices.listed(request.context, account, request.user.digest)

    @delete("/tokens/{id:str}")
    async def revoke_token(
        self,
        request: ApiRequest,
        token_id: Annotated[str, id_parameter("token")],
        lost: Annotated[
            bool,
            QueryParameter(
                description="The device is lost or stolen, so the recovery code ends too, if this"
                " token made it or its maker is not known."
            ),
        ] = False,
    ) -> None:
        """Revoke one of my tokens.

        It stops at once, with its webhooks and link codes. Within five seconds so do its streams,
        and the seat and host tokens that were issued to it.
        """
        await devices.revoke(request.context, *_own(request), token_id, lost=lost)

    @get("/blocks")
    async def list_blocks(self, request: ApiRequest) -> BlockList:
        """List the players whom I have blocked."""
        return await blocking.listed(
            request.context, await account_of(request.context, request.member)
        )

    @put("/blocks/{id:str}", status_code=204, errors=[Code.LIMIT_REACHED, Code.INVALID_REQUEST])
    async def block_player(self, request: ApiRequest, player_id: PlayerId) -> None:
        """Block a player.

        The two then do not meet. Challenges and rematch offers between them end, and new ones get
        a 403, as does joining the other's table.
        """
        request.charge(ACCOUNT_CHANGES)
        await blocking.block(
            request.context, *_own(request), await accounts.require(request.context.db, player_id)
        )

    @delete("/blocks/{id:str}")
    async def unblock_player(self, request: ApiRequest, player_id: PlayerId) -> None:
        """Stop blocking a player."""
        await blocking.unblock(request.context, *_own(request), player_id)
