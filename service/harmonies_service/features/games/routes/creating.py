"""Routes that make a game."""

from litestar import Controller, Response, post
from litestar.params import JSONBody

from harmonies_service.features.games import creating
from harmonies_service.features.games.access import Outcome
from harmonies_service.features.games.routes import examples, openapi_links
from harmonies_service.features.games.routes.parameters import GAME_PATH, GameId, WithMoves
from harmonies_service.features.games.wire import views
from harmonies_service.features.games.wire.requests import BotSeat, NewGame
from harmonies_service.features.games.wire.schemas import CreatedGame, Invite, Seating
from harmonies_service.http.openapi.headers import LOCATION
from harmonies_service.http.rate_limits import Rate
from harmonies_service.http.request import TOKEN_OPTIONAL, TOKEN_REQUIRED, ApiRequest, api_key_guard
from harmonies_service.refusal import Code

NEW_GAMES = Rate("games", "new games from one address")
BOT_GAMES = Rate("bot_games", "games of bots alone from one address")


class CreatingController(Controller):
    tags = ("tables",)

    @post(
        "/v1/games",
        security=TOKEN_OPTIONAL,
        guards=[api_key_guard],
        response_headers=[LOCATION],
        idempotent=True,
        errors=[Code.FORBIDDEN, Code.ILLEGAL_MOVE, Code.LIMIT_REACHED, Code.NOT_FOUND],
        examples=examples.NEW_GAMES,
        links=openapi_links.from_created_game,
    )
    async def create_game(
        self, request: ApiRequest, data: JSONBody[NewGame], legal_moves: WithMoves = False
    ) -> Response[CreatedGame]:
        """Create a game.

        It starts as soon as no seat is `open`. The answer shows it as the first `player` seat sees
        it, and a player token takes that seat. A game's record is a valid body.
        """
        request.charge(NEW_GAMES)
        data = data.with_built_in_bots_seated()
        # Bots play every seat that has resigned, too.
        resigned = {gone.seat for gone in data.reached_resignations()}
        if all(isinstance(seat, BotSeat) or n in resigned for n, seat in enumerate(data.seats)):
            request.charge(BOT_GAMES)
        made = await creating.create_game(request.context, request.user, data, request.key)
        assert made.host_token and made.invite
        game = views.game_view(made.game, made.seat, legal_moves)
        created = CreatedGame(game, made.tokens, made.host_token, made.invite)
        return Response(created, headers={"location": f"/v1/games/{game.id}"})

    @post(
        f"{GAME_PATH}/rematch",
        status_code=200,
        security=TOKEN_REQUIRED,
        idempotent=True,
        errors=[Code.FORBIDDEN, Code.GAME_NOT_PLAYING, Code.GAME_NOT_OVER],
        links=openapi_links.from_seating,
    )
    async def rematch(
        self, request: ApiRequest, game_id: GameId, legal_moves: WithMoves = False
    ) -> Seating:
        """Play again.

        The new game has the same options, a fixed deal too. Each seat moves up by one, the first
        becomes the last, and all keep their tokens. Every caller gets the same new game.

        The other people accept by calling this too, or by moving. Until then no clock runs against
        them, and they can decline with `leave`.
        """
        request.charge(NEW_GAMES)
        return seating(
            request,
            await creating.rematch(request.context, request.user, game_id, request.key),
            legal_moves,
        )

    @post(
        f"{GAME_PATH}/invites",
        security=TOKEN_REQUIRED,
        idempotent=True,
        errors=[Code.FORBIDDEN, Code.GAME_FULL],
    )
    async def create_invite(self, request: ApiRequest, game_id: GameId) -> Invite:
        """Make another invite to a waiting table.

        Only the host may, on any of their devices. The first invite and the last ten work.
        """
        request.charge(NEW_GAMES)
        made = await creating.invite(request.context, request.user, game_id, request.key)
        assert made.invite
        return Invite(made.invite)


def seating(request: ApiRequest, outcome: Outcome, with_moves: bool) -> Seating:
    """A caller who got no new token plays the seat with the one that they sent."""
    token = outcome.tokens[0] if outcome.tokens else request.user.token
    assert outcome.seat is not None and token
    return Seating(views.game_view(outcome.game, outcome.seat, with_moves), outcome.seat, token)
