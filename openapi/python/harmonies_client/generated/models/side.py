from typing import Literal, cast

Side = Literal["A", "B"]


def check_side(value: object) -> Side:
    return cast(Side, value)
