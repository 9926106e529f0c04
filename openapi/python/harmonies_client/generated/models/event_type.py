from typing import Literal, cast

EventType = Literal[
    "abandoned",
    "accepted",
    "clock_extended",
    "created",
    "declined",
    "finished",
    "joined",
    "left",
    "moved",
    "rematch",
    "resigned",
    "seat_changed",
    "started",
    "timed_out",
    "undone",
]


def check_event_type(value: object) -> EventType:
    return cast(EventType, value)
