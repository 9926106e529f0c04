"""Routes that find, join and delete games."""

from typing import Annotated

from litestar import Controller, delete, get, post, put
from litestar.params import JSONBody, QueryParameter

from harmonies_engine import MAX_PLAYERS, SideName
from harmonies_service.features.games.model.game import Status, StoredGame
from harmonies_service.features.games.routes import examples, openapi_links
from harmonies_service.features.games.routes.creating import BOT_GAMES, NEW_GAMES, seating
from harmonies_service.features.games.routes.parameters import (
    GAME_PATH,
    GameId,
    SeatNumber,
    WithMoves,
)
from harmonies_service.features.games.storage import indexes, store
from harmonies_service.features.games.wire import views
from harmonies_service.features.games.wire.requests import BotSeat
from harmonies_service.features.games.wire.schemas import Game, GameSummary, Seating
from harmonies_service.features.lobby import deleting, joining, leaving, listing, matching, presence
from harmonies_service.features.lobby.schemas import (
    GameOrder,
    GamePage,
    GameRole,
    Invitation,
    JoinRequest,
    MatchRequest,
)
from harmonies_service.http.parameters import Cursor, Limit, Wait
from harmonies_service.http.request import TOKEN_OPTIONAL, TOKEN_REQUIRED, ApiRequest, api_key_guard
from harmonies_service.refusal import Code, invalid
from harmonies_service.settings import Settings

OnlyStatus = Annotated[Status | None, QueryParameter(description="Only games in this status.")]


def _summary(settings: Settings) -> GameSummary:
    return views.summary(examples.new_game(settings).game, 0)


def _page(settings: Settings) -> GamePage:
    return GamePage([_summary(settings)], None)


EXAMPLES = [_summary, _page]


class LobbyController(Controller):
    tags = ("tables",)

    @get(
        "/v1/games",
        security=TOKEN_OPTIONAL,
        links=lambda _: {"join_game": {"parameters": {"id": "$response.body#/games/0/id"}}},
    )
    async def list_games(
        self,
        request: ApiRequest,
        cursor: Cursor = None,
        limit: Limit = 20,
        status: OnlyStatus = None,
        side: Annotated[
            SideName | None, QueryParameter(description="Only games on this side.")
        ] = None,
        players: Annotated[
            int | None,
            QueryParameter(ge=1, le=MAX_PLAYERS, description="Only games with this many seats."),
        ] = None,
        rated: Annotated[
            bool | None, QueryParameter(description="Only rated games, or only the others.")
        ] = None,
    ) -> GamePage:
        """List public games.

        `status=waiting` gives those that can be joined. With other filters a page can be short, or
        even empty, although more follow.
        """

        async def wanted(game: StoredGame) -> bool:
            return (
                side in (None, game.options.side)
                and players in (None, len(game.seats))
                and rated in (None, game.options.rated)
                and not await presence.is_deserted(request.context, game)
            )

        request.user.optional_member()
        return await listing.page(
            request.context, request.user, indexes.lobby(status), cursor, limit, wanted
        )

    @get("/v1/me/games", security=TOKEN_REQUIRED)
    async def list_my_games(
        self,
        request: ApiRequest,
        cursor: Cursor = None,
        limit: Limit = 20,
        my_turn: Annotated[
            bool, QueryParameter(description="Only games that wait for my move.")
        ] = False,
        wait: Wait = 0,
        status: OnlyStatus = None,
        sort: Annotated[
            GameOrder, QueryParameter(description="The time by which the newest come first.")
        ] = "created",
        role: Annotated[
            GameRole, QueryParameter(description="With `host`, `sort` must be `created`.")
        ] = "player",
    ) -> GamePage:
        """List a player's games.

        Challenges to the player and rematches are among them. With `my_turn=true` and `wait`, the
        answer is held until a game needs a move. A page is empty only if no more games match.
        """
        member = request.member
        index = indexes.player_games(member.key, my_turn=my_turn)
        if role == "host" and sort == "updated":
            raise invalid("/sort", "The games that one hosts sort by `created`.", "not_allowed")
        if role == "host":
            index = (indexes.HOSTED, member.key.hex())
        elif sort == "updated":
            index = (indexes.PLAYER_UPDATES, member.key.hex())

        async def wanted(game: StoredGame) -> bool:
            return status in (None, game.status) and (
                not my_turn or game.awaited_player == member.key
            )

        return await request.poll(
            store.player_channel(member.key),
            wait if my_turn else 0,
            lambda: listing.first_filled_page(
                request.context, request.user, index, cursor, limit, wanted
            ),
            lambda page: bool(page.games or page.next_cursor),
        )

    @post(
        f"{GAME_PATH}/join/preview",
        status_code=200,
        security=TOKEN_OPTIONAL,
        errors=[Code.FORBIDDEN],
        examples={"public": {"invite": None}},
    )
    async def preview_join(
        self, request: ApiRequest, game_id: GameId, data: JSONBody[Invitation]
    ) -> GameSummary:
        """See a table before joining it.

        Nothing is stored. With the invite it shows a private table too, so that a guest can learn
        its rules, and whether a seat is left.
        """
        access = await joining.preview(request.context, request.user, game_id, data.invite)
        return views.summary(access.game, access.seat)

    @post(
        f"{GAME_PATH}/join",
        status_code=200,
        security=TOKEN_OPTIONAL,
        idempotent=True,
        errors=[Code.FORBIDDEN, Code.GAME_FULL, Code.GAME_NOT_PLAYING],
        examples={"by_name": {"name": "Grace"}},
        links=openapi_links.from_seating,
    )
    async def join_game(
        self,
        request: ApiRequest,
        game_id: GameId,
        data: JSONBody[JoinRequest],
        legal_moves: WithMoves = False,
    ) -> Seating:
        """Take an open seat.

        A player token is bound to the seat, and a rated game needs one. A caller who already has a
        seat gets that one again. A block between the caller and anyone at the table is a 403, and
        a table that a match opened is a 409 while its people are gone.
        """
        return seating(
            request,
            await joining.join(request.context, request.user, game_id, data, request.key),
            legal_moves,
        )

    @post(
        f"{GAME_PATH}/leave",
        status_code=204,
        security=TOKEN_REQUIRED,
        idempotent=True,
        errors=[Code.FORBIDDEN, Code.GAME_NOT_PLAYING, Code.GAME_NOT_OVER],
    )
    async def leave_game(self, request: ApiRequest, game_id: GameId) -> None:
        """Leave a table, decline, or call a game off.

        At a waiting table the caller's seat opens again. Declining or withdrawing a challenge,
        or a rematch that not all have accepted, abandons that game, and it counts for nobody.
        So does leaving a running game in which another person has yet to make a first move.
        """
        await leaving.leave(request.context, request.user, game_id, request.key)

    @put(
        f"{GAME_PATH}/seats/{{n:int}}",
        security=TOKEN_REQUIRED,
        errors=[Code.FORBIDDEN, Code.GAME_FULL],
        examples={"easy_bot": {"kind": "bot", "level": "easy"}},
    )
    async def fill_seat(
        self,
        request: ApiRequest,
        game_id: GameId,
        seat: SeatNumber,
        data: JSONBody[BotSeat],
        legal_moves: WithMoves = False,
    ) -> Game:
        """Give an open seat to a bot.

        Only the host may. Sending the same again changes nothing.
        """
        filled = await joining.seat_bot(
            request.context, request.user, game_id, seat, data, lambda: request.charge(BOT_GAMES)
        )
        return views.game_view(filled.game, filled.seat, legal_moves)

    @post(
        "/v1/match",
        status_code=200,
        security=TOKEN_OPTIONAL,
        guards=[api_key_guard],
        idempotent=True,
        errors=[Code.NOT_FOUND],
        examples={"two_players": {"players": 2, "name": "Ada"}},
        links=openapi_links.from_seating,
    )
    async def match(
        self, request: ApiRequest, data: JSONBody[MatchRequest], legal_moves: WithMoves = False
    ) -> Seating:
        """Be seated with strangers.

        Joins the oldest public table that has just what was asked for, or opens one. A table whose
        people have gone is passed over, unless its clock is an hour or more. So keep a wait or a
        stream open. To stop waiting, `leave`.

        A player who already waits gets that seat again. A rated match prefers a near rating, and
        accepts more the longer the wait. There, asking again moves a player who waits alone to
        another table that has come within reach.
        """
        request.charge(NEW_GAMES)
        seeking = matching.match(request.context, request.user, data, request.key)
        return seating(request, await request.while_connected(seeking), legal_moves)

    @delete(GAME_PATH, security=TOKEN_REQUIRED, errors=[Code.FORBIDDEN, Code.GAME_NOT_OVER])
    async def delete_game(self, request: ApiRequest, game_id: GameId) -> None:
        """Erase a game.

        Needs the host token, or a token of the player who created the game. It stays in the history
        of other players.

        The game must be waiting, be over, or have at most one person in it. A rated game that has
        begun cannot be erased.
        A table that a match opened has no host: while it waits, any of its seats may erase it.
        """
        await deleting.delete_game(request.context, request.user, game_id)
