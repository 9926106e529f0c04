from typing import Literal, cast

Opponents = Literal["any", "bots", "people"]


def check_opponents(value: object) -> Opponents:
    return cast(Opponents, value)
