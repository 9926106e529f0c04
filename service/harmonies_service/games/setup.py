"""What a game is created from. A finished game's record has the same shape."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from harmonies_engine import MAX_PLAYERS, Deal, MountainScoring, Move, Result, SideName
from harmonies_service.store.records import Level, OnTimeout, Visibility

MAX_TURN_SECONDS = 14 * 24 * 60 * 60
RECORD_FORMAT: Literal[1] = 1

# `x-limit` names the setting that bounds a value; the OpenAPI document shows it as a number.
Name = Annotated[str, Meta(min_length=1, extra_json_schema={"x-limit": "max_name_length"})]
SeatNumber = Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1)]


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class PlayerSeat(Request, frozen=True, tag_field="kind", tag="player"):
    """A seat for a person or a remote bot. Its token comes with the answer."""

    name: Name | None = None


class OpenSeat(Request, frozen=True, tag_field="kind", tag="open"):
    """A seat that waits for someone to join."""


class BotSeat(Request, frozen=True, tag_field="kind", tag="bot"):
    """A seat that the server's bot plays."""

    level: Level = "medium"
    name: Name | None = None


NewSeat = PlayerSeat | OpenSeat | BotSeat


class Resignation(Request, frozen=True):
    """A seat gave up, or its clock did, once `after_moves` moves had been played."""

    seat: SeatNumber
    after_moves: Annotated[int, Meta(ge=0, le=1000)]
    reason: Literal["resignation", "timeout"] = "resignation"


class NewGame(Request, frozen=True):
    """A game to create. One seat makes it the solo game."""

    seats: Annotated[tuple[NewSeat, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    side: SideName = "A"
    spirits: bool = False
    mountain_scoring: MountainScoring = "standard"
    visibility: Annotated[
        Visibility,
        Meta(
            description="`public`: in the lobby, and anyone joins. `unlisted`: whoever has the id"
            " watches, and joining needs the invite. `private`: only its tokens see it."
        ),
    ] = "unlisted"
    seed: Annotated[
        Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | None,
        Meta(description="Fixes the deal, the same in every release. Not together with `deal`."),
    ] = None
    deal: Deal | None = None
    moves: Annotated[
        tuple[Move, ...],
        Meta(max_length=1000, description="The game starts after these. Needs `seed` or `deal`."),
    ] = ()
    resignations: Annotated[
        tuple[Resignation, ...],
        Meta(
            max_length=MAX_PLAYERS,
            description="From a record. Those that come after the last of `moves` are left out.",
        ),
    ] = ()
    turn_seconds: Annotated[int, Meta(ge=1, le=MAX_TURN_SECONDS)] | None = None
    on_timeout: OnTimeout = "bot_turn"
    hints: Annotated[bool, Meta(description="Whether seats may ask the bot.")] = False
    format: Annotated[Literal[1], Meta(description="A record's format.")] = RECORD_FORMAT
    result: Annotated[
        dict[str, Any] | None, Meta(description="A record's result, which is ignored.")
    ] = None

    def reached_resignations(self) -> list[Resignation]:
        return [gone for gone in self.resignations if gone.after_moves <= len(self.moves)]


class Record(Struct, frozen=True):
    """A game that is over, with its deal. It is a valid body for creating a game."""

    format: Literal[1]
    seats: tuple[NewSeat, ...]
    side: SideName
    spirits: bool
    mountain_scoring: MountainScoring
    deal: Deal
    moves: tuple[Move, ...]
    resignations: tuple[Resignation, ...]
    result: Result | None
