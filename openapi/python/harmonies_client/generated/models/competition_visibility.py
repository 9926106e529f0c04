from typing import Literal, cast

CompetitionVisibility = Literal["public", "unlisted"]


def check_competition_visibility(value: object) -> CompetitionVisibility:
    return cast(CompetitionVisibility, value)
