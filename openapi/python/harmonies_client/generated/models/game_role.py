from typing import Literal, cast

GameRole = Literal["host", "player"]


def check_game_role(value: object) -> GameRole:
    return cast(GameRole, value)
