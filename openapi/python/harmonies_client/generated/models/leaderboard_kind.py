from typing import Literal, cast

LeaderboardKind = Literal["all", "bots", "people"]


def check_leaderboard_kind(value: object) -> LeaderboardKind:
    return cast(LeaderboardKind, value)
