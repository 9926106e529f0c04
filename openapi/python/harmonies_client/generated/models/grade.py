from typing import Literal, cast

Grade = Literal["best", "blunder", "good", "inaccuracy", "mistake"]


def check_grade(value: object) -> Grade:
    return cast(Grade, value)
