from typing import Literal, cast

CompetitionGameStatus = Literal["finished", "playing"]


def check_competition_game_status(value: object) -> CompetitionGameStatus:
    return cast(CompetitionGameStatus, value)
