from typing import Literal, cast

ScoreCategory = Literal["animals", "buildings", "fields", "mountains", "spirit", "trees", "water"]


def check_score_category(value: object) -> ScoreCategory:
    return cast(ScoreCategory, value)
