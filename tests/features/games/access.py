from tests.support.access import (
    HOST,
    PLAYERS_OR_NOBODY,
    SEAT_TO_MOVE,
    SEATS,
    WATCHERS,
    Rule,
    finished_game,
)
from tests.support.api import PLAYER

TAKE = {"moves": [{"type": "take_tokens", "space": 0}]}


def other_seat_to_move(scene):
    scene.table.play_turn(0)


ACCESS = {
    "create_game": Rule(PLAYERS_OR_NOBODY, body={"seats": [PLAYER]}),
    "create_invite": Rule(HOST, waiting=True),
    "rematch": Rule(SEATS, set_up=finished_game),
    "get_game": Rule(WATCHERS),
    "list_events": Rule(WATCHERS),
    "stream_game": Rule(WATCHERS),
    "get_score": Rule(WATCHERS),
    "get_view_text": Rule(WATCHERS),
    "get_habitats": Rule(WATCHERS, path={"n": 0}),
    "get_board_svg": Rule(WATCHERS, path={"n": 0}),
    "get_legal_moves": Rule(WATCHERS),
    "make_moves": Rule(SEAT_TO_MOVE, body=TAKE),
    "preview_moves": Rule(SEAT_TO_MOVE, body=TAKE, needs_key=False),
    "undo_moves": Rule(SEAT_TO_MOVE),
    "resign": Rule(SEATS),
    "claim": Rule(SEATS | {"other seat": 409}, set_up=other_seat_to_move),
}
