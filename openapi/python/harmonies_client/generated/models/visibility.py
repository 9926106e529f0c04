from typing import Literal, cast

Visibility = Literal["private", "public", "unlisted"]


def check_visibility(value: object) -> Visibility:
    return cast(Visibility, value)
