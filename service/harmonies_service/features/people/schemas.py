"""What the routes about people answer."""

from typing import Annotated

from msgspec import Meta, Struct

from harmonies_service.features.games.wire.schemas import Time
from harmonies_service.features.players.schemas import Profile

OPPONENT_GAMES = 500


class Opponent(Struct):
    """Someone whom the caller has played. In `wins`, the caller ranked higher."""

    player: Profile
    games: int
    wins: int
    losses: int
    last_game_id: str


class OpponentList(Struct):
    """Opponents, the latest first."""

    opponents: list[Opponent]


class FollowingList(Struct):
    """Those whom a player follows, the latest first."""

    players: list[Profile]


class PlayerData(Struct):
    """All that is stored about a player, and no secret. Each feature adds fields of its own."""

    profile: Profile


class ServerInfo(Struct):
    """What this server is, and what its operator has turned on."""

    version: str
    time: Annotated[Time, Meta(description="By the clock that deadlines go by.")]
    features: Annotated[list[str], Meta(description="Such as `webhooks` and `sign_in`.")]
    issuers: Annotated[list[str], Meta(description="Whose ID tokens sign a player in.")]
