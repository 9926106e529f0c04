from typing import Literal, cast

EventType = Literal[
    "abandoned",
    "created",
    "finished",
    "joined",
    "moved",
    "rematch",
    "resigned",
    "started",
    "timed_out",
    "undone",
]


def check_event_type(value: object) -> EventType:
    return cast(EventType, value)
