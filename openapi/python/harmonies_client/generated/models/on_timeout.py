from typing import Literal, cast

OnTimeout = Literal["bot_turn", "resign"]


def check_on_timeout(value: object) -> OnTimeout:
    return cast(OnTimeout, value)
