from typing import Literal, cast

Color = Literal["blue", "brown", "gray", "green", "red", "yellow"]


def check_color(value: object) -> Color:
    return cast(Color, value)
