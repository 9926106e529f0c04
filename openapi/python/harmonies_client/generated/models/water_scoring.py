from typing import Literal, cast

WaterScoring = Literal["islands", "river"]


def check_water_scoring(value: object) -> WaterScoring:
    return cast(WaterScoring, value)
