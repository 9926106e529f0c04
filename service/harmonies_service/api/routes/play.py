"""Playing a seat: legal moves, moves, previews, undo and resigning."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from harmonies_engine import Move
from harmonies_service.api import views
from harmonies_service.api.operation import Call, operation
from harmonies_service.api.replies import Reply, json_reply
from harmonies_service.api.routes.parameters import Version, ViewQuery
from harmonies_service.api.shapes import Game, LegalMoves
from harmonies_service.games import playing, reading
from harmonies_service.games.commit import Outcome
from harmonies_service.games.refusal import Code, invalid
from harmonies_service.games.setup import Request

MoveType = Literal[
    "choose_spirit", "take_tokens", "take_card", "place_token", "place_cube", "end_turn"
]
ExpectedVersion = Annotated[
    Version | None,
    Meta(description="Refuse with `stale_version` unless the game is at this version."),
]
_ON_TURN: tuple[Code, ...] = ("forbidden", "stale_version", "game_not_playing", "not_your_turn")


class LegalMovesQuery(Struct):
    type: Annotated[MoveType | None, Meta(description="Only moves of this type.")] = None


class MovesRequest(Request, frozen=True):
    """One move or several, up to the end of the caller's turn."""

    moves: Annotated[
        tuple[Move, ...], Meta(min_length=1, extra_json_schema={"x-limit": "max_batch_moves"})
    ]
    expected_version: ExpectedVersion = None


class UndoRequest(Request, frozen=True):
    """How many of this turn's last moves to take back."""

    count: Annotated[int, Meta(ge=1, le=playing.MAX_UNDOS_A_TURN)] = 1
    expected_version: ExpectedVersion = None


class ResignRequest(Request, frozen=True):
    """A guard against resigning a game that has changed."""

    expected_version: ExpectedVersion = None


@operation("GET", "/v1/games/{id}/legal-moves", LegalMoves)
async def get_legal_moves(call: Call[None, LegalMovesQuery]) -> Reply:
    """List what the seat to move may do."""
    visit = await reading.visit(call.context, call.game_id, call.caller)
    moves = views.legal_moves(visit.table, visit.seat)
    if call.query.type:
        moves = [move for move in moves if move.__struct_config__.tag == call.query.type]
    return json_reply(LegalMoves(visit.table.version, views.seat_to_move(visit.table), moves))


@operation(
    "POST",
    "/v1/games/{id}/moves",
    Game,
    errors=(*_ON_TURN, "illegal_move"),
    token="required",
    idempotent=True,
)
async def make_moves(call: Call[MovesRequest, ViewQuery]) -> Reply:
    """Make moves.

    All are applied, or none. A turn ends only with `end_turn`.
    """
    moves, expected = _batch(call), call.body.expected_version
    outcome = await playing.make_moves(
        call.context, call.game_id, call.caller, moves, expected, call.receipt
    )
    return _game(outcome, call.query)


@operation(
    "POST",
    "/v1/games/{id}/moves/preview",
    Game,
    errors=(*_ON_TURN, "illegal_move"),
    token="required",
)
async def preview_moves(call: Call[MovesRequest, ViewQuery]) -> Reply:
    """See what moves would do.

    Nothing is stored, so `version` stays. Nothing is revealed: spaces and row are not refilled.
    """
    moves, expected = _batch(call), call.body.expected_version
    outcome = await playing.preview(call.context, call.game_id, call.caller, moves, expected)
    return _game(outcome, call.query)


@operation(
    "POST",
    "/v1/games/{id}/undo",
    Game,
    errors=(*_ON_TURN, "nothing_to_undo"),
    token="required",
    idempotent=True,
)
async def undo_moves(call: Call[UndoRequest, ViewQuery]) -> Reply:
    """Take back the last moves of this turn.

    Each adds an `undone` event. At most 100 moves a turn can be taken back.
    """
    count, expected = call.body.count, call.body.expected_version
    outcome = await playing.undo(
        call.context, call.game_id, call.caller, count, expected, call.receipt
    )
    return _game(outcome, call.query)


@operation(
    "POST",
    "/v1/games/{id}/resign",
    Game,
    errors=("forbidden", "stale_version", "game_not_playing"),
    token="required",
    idempotent=True,
)
async def resign(call: Call[ResignRequest, ViewQuery]) -> Reply:
    """Resign.

    With one seat left the game ends. With more, a bot plays on in this seat, which ranks last.
    A solo game is abandoned.
    """
    expected = call.body.expected_version
    outcome = await playing.resign(call.context, call.game_id, call.caller, expected, call.receipt)
    return _game(outcome, call.query)


def _batch(call: Call[MovesRequest, ViewQuery]) -> tuple[Move, ...]:
    most = call.context.settings.max_batch_moves
    if len(call.body.moves) > most:
        raise invalid("/moves", f"A batch has at most {most} moves.")
    return call.body.moves


def _game(outcome: Outcome, query: ViewQuery) -> Reply:
    return json_reply(views.game_view(outcome.table, outcome.seat, with_moves=query.legal_moves))
