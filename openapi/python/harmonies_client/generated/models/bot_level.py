from typing import Literal, cast

BotLevel = Literal["easy", "expert", "hard", "medium"]


def check_bot_level(value: object) -> BotLevel:
    return cast(BotLevel, value)
