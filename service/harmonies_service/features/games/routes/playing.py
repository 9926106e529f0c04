"""Routes that play a seat: legal moves, moves, previews, undo and resigning."""

from typing import Annotated

from litestar import Controller, Response, get, post
from litestar.params import HeaderParameter, JSONBody, QueryParameter

from harmonies_engine import effects
from harmonies_service.features.games import playing
from harmonies_service.features.games.access import Outcome, open_game
from harmonies_service.features.games.routes.parameters import GAME_PATH, GameId, WithMoves
from harmonies_service.features.games.wire import views
from harmonies_service.features.games.wire.requests import MovesRequest, ResignRequest, UndoRequest
from harmonies_service.features.games.wire.schemas import Game, LegalMoves, MoveType
from harmonies_service.http.middleware import entity_tags
from harmonies_service.http.openapi.headers import ETAG
from harmonies_service.http.request import TOKEN_OPTIONAL, TOKEN_REQUIRED, ApiRequest
from harmonies_service.refusal import Code

IfMatch = Annotated[
    str | None,
    HeaderParameter(
        name="If-Match", description="Refuse with 412 unless the game is as this `ETag` showed it."
    ),
]

_IN_PLAY = [Code.FORBIDDEN, Code.STALE_VERSION, Code.GAME_NOT_PLAYING, Code.PRECONDITION_FAILED]
_TAKE_TOKENS = {"take_tokens": {"moves": [{"type": "take_tokens", "space": 2}]}}


def _tags(request: ApiRequest, if_match: str | None) -> list[str] | None:
    """The parameter holds only one of the header's lines."""
    return None if if_match is None else entity_tags(request.headers.getall("if-match"))


def _tagged(outcome: Outcome, with_moves: bool) -> Response[Game]:
    view = (outcome.game, outcome.seat, with_moves)
    return Response(views.game_view(*view), headers={"etag": views.etag(*view)})


class PlayingController(Controller):
    path = GAME_PATH
    tags = ("play",)

    @get("/legal-moves", security=TOKEN_OPTIONAL)
    async def get_legal_moves(
        self,
        request: ApiRequest,
        game_id: GameId,
        only: Annotated[
            MoveType | None, QueryParameter(name="type", description="Only moves of this type.")
        ] = None,
        with_effects: Annotated[
            bool, QueryParameter(name="effects", description="Say what each move would do.")
        ] = False,
    ) -> LegalMoves:
        """List what the seat to move may do."""
        access = await open_game(request.context, request.user, game_id)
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
        checks_token=True,
        errors=[*_IN_PLAY, Code.NOT_YOUR_TURN, Code.ILLEGAL_MOVE],
        examples=_TAKE_TOKENS,
    )
    async def make_moves(
        self,
        request: ApiRequest,
        game_id: GameId,
        data: JSONBody[MovesRequest],
        legal_moves: WithMoves = False,
        if_match: IfMatch = None,
    ) -> Response[Game]:
        """Make moves.

        All are applied, or none. A turn ends only with `end_turn`.
        """
        outcome = await playing.make_moves(
            request.context, request.user, game_id, data, request.key, _tags(request, if_match)
        )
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
        request: ApiRequest,
        game_id: GameId,
        data: JSONBody[MovesRequest],
        legal_moves: WithMoves = False,
        if_match: IfMatch = None,
    ) -> Game:
        """See what moves would do.

        Nothing is stored, so `version` stays. Nothing is revealed: spaces and row are not refilled.
        """
        tags = _tags(request, if_match)
        outcome = await playing.preview(request.context, request.user, game_id, data, tags)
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
        request: ApiRequest,
        game_id: GameId,
        data: JSONBody[UndoRequest],
        legal_moves: WithMoves = False,
        if_match: IfMatch = None,
    ) -> Response[Game]:
        """Take back the last moves of this turn.

        Each adds an `undone` event. At most 100 moves a turn can be taken back.
        """
        outcome = await playing.undo(
            request.context, request.user, game_id, data, request.key, _tags(request, if_match)
        )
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
        request: ApiRequest,
        game_id: GameId,
        data: JSONBody[ResignRequest],
        legal_moves: WithMoves = False,
        if_match: IfMatch = None,
    ) -> Response[Game]:
        """Resign.

        With one seat left the game ends. With more, a bot plays on in this seat, which ranks last.
        A solo game is abandoned.
        """
        outcome = await playing.resign(
            request.context, request.user, game_id, data, request.key, _tags(request, if_match)
        )
        return _tagged(outcome, legal_moves)

    @post(
        "/claim",
        status_code=200,
        security=TOKEN_REQUIRED,
        response_headers=[ETAG],
        idempotent=True,
        errors=[Code.FORBIDDEN, Code.GAME_NOT_PLAYING, Code.TOO_EARLY],
    )
    async def claim(
        self, request: ApiRequest, game_id: GameId, legal_moves: WithMoves = False
    ) -> Response[Game]:
        """Resign a person who has stopped moving.

        In a game with no clock, any other seat may do so from the game's `claimable_at`. The seat
        to move then resigns as if its clock had run out.
        """
        outcome = await playing.claim(request.context, request.user, game_id, request.key)
        return _tagged(outcome, legal_moves)
