from typing import Literal, cast

CompetitionFormat = Literal["round_robin", "same_deal", "swiss"]


def check_competition_format(value: object) -> CompetitionFormat:
    return cast(CompetitionFormat, value)
