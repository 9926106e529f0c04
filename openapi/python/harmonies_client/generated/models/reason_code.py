from typing import Literal, cast

ReasonCode = Literal[
    "builds",
    "denies",
    "ends_game",
    "keeps_room",
    "keeps_site",
    "prepares",
    "prolongs",
    "scores",
    "settles",
    "takes_card",
]


def check_reason_code(value: object) -> ReasonCode:
    return cast(ReasonCode, value)
