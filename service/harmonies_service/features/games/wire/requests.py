"""What requests about games send. A finished game's record is a valid NewGame."""

from typing import Annotated, Any, Literal, get_args

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from harmonies_engine import (
    MAX_PLAYERS,
    BotLevel,
    Deal,
    MountainScoring,
    Move,
    Resignation,
    SideName,
)
from harmonies_engine.levels import LEAST_BOT_RATING, MOST_BOT_RATING
from harmonies_service.features.games.model.game import (
    USUAL_MAX_TIMEOUTS,
    OnTimeout,
    Origin,
    Visibility,
)
from harmonies_service.storage.keys import ID_PATTERN
from harmonies_service.wire.decoding import Body, Name

MAX_TURN_SECONDS = 14 * 24 * 60 * 60
MAX_UNDOS_A_TURN = 100
MAX_VERSION = 2**31 - 1
BUILT_IN_IDS: dict[str, BotLevel] = {f"bot-{level}": level for level in get_args(BotLevel)}
PLAYER_OR_BOT_PATTERN = f"^({'|'.join([ID_PATTERN, *BUILT_IN_IDS])})$"

TurnClock = Meta(description="The clock for each turn of a person; null for none.")
TurnSeconds = Annotated[Annotated[int, Meta(ge=1, le=MAX_TURN_SECONDS)] | None, TurnClock]
MaxTimeouts = Meta(description="With `bot_turn`, a seat resigns at this many timeouts.")
ExpectedVersion = Annotated[
    Annotated[int, Meta(ge=0, le=MAX_VERSION)] | None,
    Meta(description="Refuse with `stale_version` unless the game is at this version."),
]


class PlayerSeat(Body, frozen=True, tag_field="kind", tag="player"):
    """A seat for a person or a remote bot. Its token comes with the answer."""

    name: Name | None = None


class OpenSeat(Body, frozen=True, tag_field="kind", tag="open"):
    """A seat that waits for someone to join."""

    player_id: Annotated[
        Annotated[str, Meta(pattern=PLAYER_OR_BOT_PATTERN)] | None,
        Meta(
            description="A challenge: only this player can join. It needs a player token. The id"
            " of a built-in bot seats that bot."
        ),
    ] = None


class BotSeat(Body, frozen=True, tag_field="kind", tag="bot"):
    """A seat that the server's bot plays."""

    level: BotLevel = "medium"
    name: Name | None = None
    rating: Annotated[
        Annotated[int, Meta(ge=LEAST_BOT_RATING, le=MOST_BOT_RATING)] | UnsetType | None,
        Meta(description="A bot of this strength. `level` is then ignored."),
    ] = UNSET


NewSeat = PlayerSeat | OpenSeat | BotSeat


class NewGame(Body, frozen=True):
    """A game to create. One seat makes it the solo game."""

    seats: Annotated[
        tuple[NewSeat, ...],
        Meta(min_length=1, max_length=MAX_PLAYERS, description="In the order of play."),
    ]
    side: SideName = "A"
    spirits: Annotated[
        bool, Meta(description="Whether each seat starts by choosing a spirit card.")
    ] = False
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
        Meta(
            description="Fixes the deal, the same in every release. Not together with `deal`. A"
            " player can find a small seed from the opening, and then knows all that is to come."
        ),
    ] = None
    deal: Annotated[
        Deal | None,
        Meta(description="Fixes the deal. It must hold exactly the game's tokens and cards."),
    ] = None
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
    turn_seconds: TurnSeconds = None
    on_timeout: OnTimeout = "bot_turn"
    hints: Annotated[bool, Meta(description="Whether seats may ask the bot.")] = False
    format: Annotated[Literal[1], Meta(description="A record's format.")] = 1
    result: Annotated[
        dict[str, Any] | None,
        # Typed languages cannot send back an object of no type.
        Meta(
            description="A record's result. It is ignored, so any object will do.",
            extra_json_schema={"x-shown-as": "GameResult"},
        ),
    ] = None
    max_timeouts: Annotated[Annotated[int, Meta(ge=1, le=1000)] | None, MaxTimeouts] = None
    id: Annotated[str | None, Meta(description="A listed record's id, which is ignored.")] = None
    rated: Annotated[
        bool,
        Meta(
            description="It changes ratings. That needs a player token, one `player` seat among 2"
            " to 4, a clock, standard mountains, and no seed, deal, moves or hints."
            f" `max_timeouts` is then {USUAL_MAX_TIMEOUTS} by default."
        ),
    ] = False
    practice: Annotated[
        bool, Meta(description="The game goes in its players' history, and in no statistics.")
    ] = False
    origin: Annotated[Origin | None, Meta(description="A listed record's, which is ignored.")] = (
        None
    )

    def with_built_in_bots_seated(self) -> "NewGame":
        seats = [
            BotSeat(BUILT_IN_IDS[seat.player_id])
            if isinstance(seat, OpenSeat) and seat.player_id and seat.player_id in BUILT_IN_IDS
            else seat
            for seat in self.seats
        ]
        return replace(self, seats=tuple(seats))

    def reached_resignations(self) -> list[Resignation]:
        return [gone for gone in self.resignations if gone.after_moves <= len(self.moves)]


class MovesRequest(Body, frozen=True):
    """One move or several, up to the end of the caller's turn."""

    moves: Annotated[
        tuple[Move, ...], Meta(min_length=1, extra_json_schema={"x-limit": "max_batch_moves"})
    ]
    expected_version: ExpectedVersion = None


class UndoRequest(Body, frozen=True):
    """How many of this turn's last moves to take back."""

    count: Annotated[int, Meta(ge=1, le=MAX_UNDOS_A_TURN)] = 1
    expected_version: ExpectedVersion = None


class ResignRequest(Body, frozen=True):
    """A guard against resigning a game that has changed."""

    expected_version: ExpectedVersion = None
