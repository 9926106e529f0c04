from typing import Literal, cast

FeedEventType = Literal[
    "challenged",
    "deadline_near",
    "declined",
    "game_finished",
    "game_started",
    "rematch_offered",
    "timed_out",
    "your_turn",
]


def check_feed_event_type(value: object) -> FeedEventType:
    return cast(FeedEventType, value)
