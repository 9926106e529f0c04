"""Routes that play a seat: legal moves, moves, previews, undo and resigning."""

from typing import Annotated

from litestar import Controller, Response, get, post
from litestar.params import HeaderParameter, JSONBody, QueryParameter

from harmonies_engine import effects
from harmonies_service.features.games.access import open_game
from harmonies_service.features.games.play import playing
from harmonies_service.features.games.play.updating import Outcome
from harmonies_service.features.games.routes.parameters import GAME_PATH, GameId, WithMoves
from harmonies_service.features.games.wire import etags, views
from harmonies_service.features.games.wire.requests import MovesRequest, ResignRequest, UndoRequest
from harmonies_service.features.games.wire.schemas import Game, LegalMoves, MoveType
from harmonies_service.http.call import TOKEN_OPTIONAL, TOKEN_REQUIRED, ThisCall, provide_call
from harmonies_service.http.openapi.headers import ETAG
from harmonies_service.http.request import StrictRequest
from harmonies_service.refusal import Code

IfMatch = Annotated[
    str | None,
    HeaderParameter(
        name="If-Match", description="Refuse with 412 unless the game is as this `ETag` showed it."
    ),
]

_IN_PLAY = [Code.FORBIDDEN, Code.STALE_VERSION, Code.GAME_NOT_PLAYING, Code.PRECONDITION_FAILED]
_TAKE_TOKENS = {"take_tokens": {"moves": [{"type": "take_tokens", "space": 2}]}}


def _tagged(outcome: Outcome, with_moves: bool) -> Response[Game]:
    view = (outcome.game, outcome.seat, with_moves)
    return Response(views.game_view(*view), headers={"etag": etags.etag(*view)})


class PlayingController(Controller):
    path = GAME_PATH
    tags = ("play",)

    @get("/legal-moves", security=TOKEN_OPTIONAL)
    async def get_legal_moves(
        self,
        request: StrictRequest,
        game_id: GameId,
        only: Annotated[
            MoveType | None, QueryParameter(name="type", description="Only moves of this type.")
        ] = None,
        with_effects: Annotated[
            bool, QueryParameter(name="effects", description="Say what each move would do.")
        ] = False,
    ) -> LegalMoves:
        """List what the seat to move may do."""
        call = await provide_call(request)
        access = await open_game(call.context, call.caller, game_id)
        moves = views.legal_moves(access.game, access.seat)
        if only:
            moves = [move for move in moves if move.__struct_config__.tag == only]
        listed = LegalMoves(access.game.version, views.seat_to_move(access.game), moves)
        if with_effects:
            listed.effects = effects(access.game.position, moves)
        return listed

    @post(
        "/moves",
        status_code=200,
        security=TOKEN_REQUIRED,
        response_headers=[ETAG],
        idempotent=True,
        errors=[*_IN_PLAY, Code.NOT_YOUR_TURN, Code.ILLEGAL_MOVE],
        examples=_TAKE_TOKENS,
    )
    async def make_moves(
        self,
        request: StrictRequest,
        game_id: GameId,
        data: JSONBody[MovesRequest],
        legal_moves: WithMoves = False,
        if_match: IfMatch = None,
    ) -> Response[Game]:
        """Make moves.

        All are applied, or none. A turn ends only with `end_turn`.
        """
        call = await provide_call(request)
        outcome = await playing.make_moves(call.context, call.caller, game_id, data, if_match)
        return _tagged(outcome, legal_moves)

    @post(
        "/moves/preview",
        status_code=200,
        security=TOKEN_REQUIRED,
        errors=[*_IN_PLAY, Code.NOT_YOUR_TURN, Code.ILLEGAL_MOVE],
        examples=_TAKE_TOKENS,
    )
    async def preview_moves(
        self,
        call: ThisCall,
        game_id: GameId,
        data: JSONBody[MovesRequest],
        legal_moves: WithMoves = False,
        if_match: IfMatch = None,
    ) -> Game:
        """See what moves would do.

        Nothing is stored, so `version` stays. Nothing is revealed: spaces and row are not refilled.
        """
        outcome = await playing.preview(call.context, call.caller, game_id, data, if_match)
        return views.game_view(outcome.game, outcome.seat, legal_moves)

    @post(
        "/undo",
        status_code=200,
        security=TOKEN_REQUIRED,
        response_headers=[ETAG],
        idempotent=True,
        errors=[*_IN_PLAY, Code.NOT_YOUR_TURN, Code.NOTHING_TO_UNDO],
        examples={"last_move": {"count": 1}},
    )
    async def undo_moves(
        self,
        call: ThisCall,
        game_id: GameId,
        data: JSONBody[UndoRequest],
        legal_moves: WithMoves = False,
        if_match: IfMatch = None,
    ) -> Response[Game]:
        """Take back the last moves of this turn.

        Each adds an `undone` event. At most 100 moves a turn can be taken back.
        """
        outcome = await playing.undo(call.context, call.caller, game_id, data, if_match)
        return _tagged(outcome, legal_moves)

    @post(
        "/resign",
        status_code=200,
        security=TOKEN_REQUIRED,
        response_headers=[ETAG],
        idempotent=True,
        errors=_IN_PLAY,
        examples={"at_any_version": {"expected_version": None}},
    )
    async def resign(
        self,
        call: ThisCall,
        game_id: GameId,
        data: JSONBody[ResignRequest],
        legal_moves: WithMoves = False,
        if_match: IfMatch = None,
    ) -> Response[Game]:
        """Resign.

        With one seat left the game ends. With more, a bot plays on in this seat, which ranks last.
        A solo game is abandoned.
        """
        outcome = await playing.resign(call.context, call.caller, game_id, data, if_match)
        return _tagged(outcome, legal_moves)
