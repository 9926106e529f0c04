"""What the routes of ratings take and answer."""

from typing import Literal

from msgspec import Struct

from harmonies_service.features.players.schemas import Profile
from harmonies_service.wire.names import Named

LeaderboardKind = Literal["people", "bots", "all"]
NAMES = [Named("LeaderboardKind", LeaderboardKind, "`bots` are programs and the built-in levels.")]


class PlayerPage(Struct):
    """Players, best first. Send `next_cursor` as `cursor` until it is null."""

    players: list[Profile]
    next_cursor: str | None
