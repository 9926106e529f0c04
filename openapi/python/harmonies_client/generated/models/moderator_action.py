from typing import Literal, cast

ModeratorAction = Literal[
    "annul",
    "ban",
    "close_report",
    "create_code",
    "delete_player",
    "remove_identity",
    "rename",
    "reopen_report",
    "rerank",
    "unban",
    "unrank",
]


def check_moderator_action(value: object) -> ModeratorAction:
    return cast(ModeratorAction, value)
