from typing import Literal, cast

SeatKind = Literal["bot", "open", "player"]


def check_seat_kind(value: object) -> SeatKind:
    return cast(SeatKind, value)
