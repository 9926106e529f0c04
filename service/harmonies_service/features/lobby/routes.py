"""Routes that find, join and delete games."""

from typing import Annotated

from litestar import Controller, delete, get, post
from litestar.params import JSONBody, QueryParameter

from harmonies_service.features.games import examples, indexes, links, store, views
from harmonies_service.features.games.records import Status
from harmonies_service.features.games.routes.creating import NEW_GAMES, seating
from harmonies_service.features.games.routes.parameters import GAME_PATH, GameId, WithMoves
from harmonies_service.features.games.schemas import Seating
from harmonies_service.features.lobby import deleting, joining, listing, matching
from harmonies_service.features.lobby.schemas import GamePage, JoinRequest, MatchRequest
from harmonies_service.http.call import (
    TOKEN_OPTIONAL,
    TOKEN_REQUIRED,
    ThisCall,
    Wait,
    api_key_guard,
)
from harmonies_service.http.openapi.names import example
from harmonies_service.refusal import Code
from harmonies_service.settings import Settings

Cursor = Annotated[
    str | None,
    QueryParameter(
        pattern=f"^{indexes.CURSOR_PATTERN}$", description="The `next_cursor` of the page before."
    ),
]
Limit = Annotated[int, QueryParameter(ge=1, le=100, description="The most games on a page.")]


@example
def _page(settings: Settings) -> GamePage:
    return GamePage([views.summary(examples.new_game(settings).game, 0)], None)


class LobbyController(Controller):
    tags = ("tables",)

    @get(
        "/v1/games",
        security=TOKEN_OPTIONAL,
        links=lambda _: {"join_game": {"parameters": {"id": "$response.body#/games/0/id"}}},
    )
    async def list_games(
        self,
        call: ThisCall,
        cursor: Cursor = None,
        limit: Limit = 20,
        status: Annotated[
            Status | None, QueryParameter(description="Only games in this status.")
        ] = None,
    ) -> GamePage:
        """List public games.

        `status=waiting` gives those that can be joined.
        """
        await call.caller.member(call.context)
        return await listing.page(call.context, call.caller, indexes.lobby(status), cursor, limit)

    @get("/v1/me/games", security=TOKEN_REQUIRED)
    async def list_my_games(
        self,
        call: ThisCall,
        cursor: Cursor = None,
        limit: Limit = 20,
        my_turn: Annotated[
            bool, QueryParameter(description="Only games that wait for my move.")
        ] = False,
        wait: Wait = 0,
    ) -> GamePage:
        """List a player's games.

        With `my_turn=true` and `wait`, the answer is held until a game needs a move.
        """
        player = (await call.caller.require_member(call.context)).digest
        index = indexes.player_games(player, my_turn=my_turn)
        return await call.poll(
            store.player_channel(player),
            wait if my_turn else 0,
            lambda: listing.page(call.context, call.caller, index, cursor, limit),
            lambda page: bool(page.games or page.next_cursor),
        )

    @post(
        f"{GAME_PATH}/join",
        status_code=200,
        security=TOKEN_OPTIONAL,
        idempotent=True,
        errors=[Code.FORBIDDEN, Code.GAME_FULL],
        examples={"by_name": {"name": "Grace"}},
        links=links.from_seating,
    )
    async def join_game(
        self,
        call: ThisCall,
        game_id: GameId,
        data: JSONBody[JoinRequest],
        legal_moves: WithMoves = False,
    ) -> Seating:
        """Take an open seat.

        A player token is bound to the seat. A caller who already has a seat gets that one again.
        """
        return seating(
            call, await joining.join(call.context, call.caller, game_id, data), legal_moves
        )

    @post(
        "/v1/match",
        status_code=200,
        security=TOKEN_OPTIONAL,
        guards=[api_key_guard],
        idempotent=True,
        errors=[Code.NOT_FOUND],
        examples={"two_players": {"players": 2, "name": "Ada"}},
        links=links.from_seating,
    )
    async def match(
        self, call: ThisCall, data: JSONBody[MatchRequest], legal_moves: WithMoves = False
    ) -> Seating:
        """Be seated with strangers.

        Joins the oldest such public game that waits, or opens one. Games with a fixed deal, linear
        mountains or a clock that resigns are passed over. A player who already waits gets that seat
        again. To stop waiting, delete the game.
        """
        call.charge(NEW_GAMES)
        return seating(call, await matching.match(call.context, call.caller, data), legal_moves)

    @delete(GAME_PATH, security=TOKEN_REQUIRED, errors=[Code.FORBIDDEN, Code.GAME_NOT_OVER])
    async def delete_game(self, call: ThisCall, game_id: GameId) -> None:
        """Erase a game.

        Needs the host token. The game must be waiting, be over, or have at most one person in it.
        A table that a match opened has no host: while it waits, any of its seats may erase it.
        """
        await deleting.delete_game(call.context, call.caller, game_id)
