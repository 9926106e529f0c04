from typing import Literal, cast

EndReason = Literal["bag_empty", "board_full", "resignation", "timeout"]


def check_end_reason(value: object) -> EndReason:
    return cast(EndReason, value)
