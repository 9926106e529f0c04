from typing import Literal, cast

GameStatus = Literal["abandoned", "finished", "playing", "scoring", "waiting"]


def check_game_status(value: object) -> GameStatus:
    return cast(GameStatus, value)
