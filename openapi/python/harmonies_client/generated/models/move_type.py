from typing import Literal, cast

MoveType = Literal[
    "choose_spirit", "end_turn", "place_cube", "place_token", "take_card", "take_tokens"
]


def check_move_type(value: object) -> MoveType:
    return cast(MoveType, value)
