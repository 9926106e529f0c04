"""Examples, made by playing the start of a game through the server's own code."""

from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from harmonies_engine import EndTurn, Move, PlaceToken, TakeCard, TakeTokens
from harmonies_service.api import decoding, shapes, views
from harmonies_service.api.catalog import Catalog, catalog
from harmonies_service.api.openapi.schemas import Json
from harmonies_service.games import history, loose_boards, starting
from harmonies_service.games.change import Change
from harmonies_service.games.players import Player
from harmonies_service.games.setup import NewGame
from harmonies_service.settings import Settings

GAME_ID = "5f1c9a07be3d4c28a6e0d7b1"
_SEED = 7
_NOON = datetime(2026, 6, 1, 12, tzinfo=UTC)
_ADA = {"kind": "player", "name": "Ada"}
_TAKE_TOKENS = {"take_tokens": {"moves": [{"type": "take_tokens", "space": 2}]}}

# By operation, then by name. Each runs as it stands, on a game made from the first one.
REQUESTS: dict[str, dict[str, Json]] = {
    "create_game": {
        "against_a_bot": {"seats": [_ADA, {"kind": "bot", "level": "medium"}], "hints": True},
        "open_table": {"seats": [_ADA, {"kind": "open"}], "visibility": "public"},
        "solo": {"seats": [_ADA], "side": "B", "spirits": True, "seed": _SEED},
    },
    "join_game": {"by_name": {"name": "Grace"}},
    "match": {"two_players": {"players": 2, "name": "Ada"}},
    "create_player": {"by_name": {"name": "Ada"}},
    "preview_moves": _TAKE_TOKENS,
    "make_moves": _TAKE_TOKENS,
    "undo_moves": {"last_move": {"count": 1}},
    "resign": {"at_any_version": {"expected_version": None}},
    "request_hint": {"from_the_easy_bot": {"level": "easy"}},
    "score_board": {
        "tree_and_river": {
            "board": {"a1": ["brown", "green"], "c2": ["blue"], "c3": ["blue"], "c4": ["blue"]},
            "cards": [{"id": "otter", "placed": 1}],
        }
    },
}


@cache
def answers(settings: Settings) -> dict[str, Json]:
    """By the name of the shape."""
    body = REQUESTS["create_game"]["against_a_bot"] | {"seed": _SEED}
    change = starting.set_up(GAME_ID, decoding.convert(body, NewGame))
    table = change.settle(settings)
    new, summary = views.game_view(table, 0), views.summary(table, 0)
    token = _secret("seat")
    found: list[Any] = [
        shapes.CreatedGame(new, (token, None), _secret("host"), _secret("invite")),
        shapes.Seating(new, 0, token),
        shapes.GamePage([summary], None),
        shapes.LegalMoves(new.version, 0, views.legal_moves(table, 0)),
        shapes.Hint(f"{new.version}-easy", "ready", new.version, "easy", _play_turn(change)),
    ]
    table = change.settle(settings)
    scores = tuple(map(table.game.position.explain, range(len(table.seats))))
    found += [
        views.game_view(table, 0),
        shapes.EventPage(list(change.events), table.version),
        shapes.ScoreSheet(table.version, False, scores),
    ]
    change.resign(0, "resignation")
    change.finish()
    board = decoding.convert(REQUESTS["score_board"]["tree_and_river"], loose_boards.ScoreRequest)
    found += [
        history.record_of(change.table, change.events),
        loose_boards.score_board(board),
        Player(GAME_ID[::-1], "Ada", _secret("player")),
        shapes.Health("ok"),
        _shortened(catalog(settings)),
    ]
    return {type(value).__name__: _plain(value, table.created_at / 1000) for value in found}


def _secret(kind: str) -> str:
    return f"{kind}_{'x' * 32}"


def _play_turn(change: Change) -> tuple[Move, ...]:
    moves = []
    for kind in (TakeCard, TakeTokens, PlaceToken, PlaceToken, PlaceToken, EndTurn):
        moves.append(next(m for m in change.table.game.legal_moves() if isinstance(m, kind)))
        change.play(moves[-1:])
    return tuple(moves)


def _shortened(whole: Catalog) -> Catalog:
    return replace(
        whole,
        sides=[replace(side, cells=side.cells[:1]) for side in whole.sides],
        stacks=whole.stacks[:2],
        cards=replace(
            whole.cards, animals=whole.cards.animals[:1], spirits=whole.cards.spirits[:1]
        ),
    )


def _plain(value: object, now: float) -> Any:
    """As JSON, with `now` moved to a fixed time, so that the document is always the same."""
    match value:
        case datetime():
            return msgspec.to_builtins(
                _NOON + timedelta(minutes=(value.timestamp() - now + 30) // 60)
            )
        case msgspec.Struct():
            return _plain(msgspec.to_builtins(value, builtin_types=[datetime]), now)
        case dict():
            return {key: _plain(item, now) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item, now) for item in value]
    return value
