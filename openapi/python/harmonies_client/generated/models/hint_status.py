from typing import Literal, cast

HintStatus = Literal["pending", "ready"]


def check_hint_status(value: object) -> HintStatus:
    return cast(HintStatus, value)
