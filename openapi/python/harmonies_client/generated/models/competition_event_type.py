from typing import Literal, cast

CompetitionEventType = Literal[
    "cancelled", "finished", "game_finished", "round_started", "started", "your_turn"
]


def check_competition_event_type(value: object) -> CompetitionEventType:
    return cast(CompetitionEventType, value)
