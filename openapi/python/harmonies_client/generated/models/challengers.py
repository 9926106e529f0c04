from typing import Literal, cast

Challengers = Literal["anyone", "following", "nobody"]


def check_challengers(value: object) -> Challengers:
    return cast(Challengers, value)
