from typing import Literal, cast

GameOrder = Literal["created", "updated"]


def check_game_order(value: object) -> GameOrder:
    return cast(GameOrder, value)
