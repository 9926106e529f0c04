"""What the lobby's routes take and answer."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from harmonies_engine import MAX_PLAYERS, SideName
from harmonies_service.features.games.model.game import Opponents
from harmonies_service.features.games.wire.requests import TurnSeconds
from harmonies_service.features.games.wire.schemas import GameSummary
from harmonies_service.wire.decoding import Body, Name
from harmonies_service.wire.names import Named

GameOrder = Literal["created", "updated"]
GameRole = Literal["player", "host"]
NAMES = [
    Named("GameRole", GameRole, "`host` is whoever created a game, seated or not."),
    Named("GameOrder", GameOrder, "The time by which games are sorted."),
    Named("Opponents", Opponents, "Whom to meet. `bots` are programs, never the built-in levels."),
]


class JoinRequest(Body, frozen=True):
    """Without `seat`, the first open one is taken. Only a public game needs no `invite`."""

    name: Name | None = None
    seat: Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1)] | None = None
    invite: str | None = None


class Invitation(Body, frozen=True):
    """What lets the caller join. Only a public game needs no `invite`."""

    invite: str | None = None


class MatchRequest(Body, frozen=True):
    """The kind of public game to be seated in."""

    players: Annotated[int, Meta(ge=2, le=MAX_PLAYERS)] = 2
    side: SideName = "A"
    spirits: bool = False
    name: Name | None = None
    turn_seconds: TurnSeconds = None
    rated: Annotated[bool, Meta(description="It needs a player token and a clock.")] = False
    opponents: Opponents = "any"


class GamePage(Struct):
    """Games, newest first. Send `next_cursor` as `cursor` until it is null."""

    games: list[GameSummary]
    next_cursor: str | None
