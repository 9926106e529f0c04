"""What the ladder's routes take and answer."""

from typing import Literal

from msgspec import Struct

from harmonies_service.features.players.schemas import Profile
from harmonies_service.wire.names import name_type

LeaderboardKind = Literal["people", "bots", "all"]
name_type("LeaderboardKind", LeaderboardKind, "`bots` are programs and the built-in levels.")


class PlayerPage(Struct):
    """Players, best first. Send `next_cursor` as `cursor` until it is null."""

    players: list[Profile]
    next_cursor: str | None
