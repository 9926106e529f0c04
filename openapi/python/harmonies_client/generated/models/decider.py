from typing import Literal, cast

Decider = Literal["forfeit", "moderator", "organizer", "play"]


def check_decider(value: object) -> Decider:
    return cast(Decider, value)
