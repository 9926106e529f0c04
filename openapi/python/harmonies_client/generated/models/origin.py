from typing import Literal, cast

Origin = Literal["fixed_deal", "imported", "played"]


def check_origin(value: object) -> Origin:
    return cast(Origin, value)
