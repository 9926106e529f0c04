from typing import Literal, cast

MountainScoring = Literal["linear", "standard"]


def check_mountain_scoring(value: object) -> MountainScoring:
    return cast(MountainScoring, value)
