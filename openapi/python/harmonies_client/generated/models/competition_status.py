from typing import Literal, cast

CompetitionStatus = Literal["cancelled", "finished", "open", "running"]


def check_competition_status(value: object) -> CompetitionStatus:
    return cast(CompetitionStatus, value)
