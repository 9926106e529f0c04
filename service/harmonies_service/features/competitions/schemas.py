"""What the routes of competitions take and answer."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from harmonies_engine import SideName
from harmonies_service.features.competitions.model import Decider, Kind, NewsType, Stage
from harmonies_service.features.games.model.game import Opponents
from harmonies_service.features.games.wire.requests import PLAYER_OR_BOT_PATTERN, TurnSeconds
from harmonies_service.features.games.wire.schemas import Time
from harmonies_service.wire.decoding import Body, Name
from harmonies_service.wire.names import Named

Listing = Literal["public", "unlisted"]
PairingStatus = Literal["playing", "finished"]
NAMES = [
    Named(
        "CompetitionFormat",
        Kind,
        "In `same_deal` each plays one secret deal once, solo. The others are tournaments.",
        grows=True,
    ),
    Named("CompetitionStatus", Stage, "A competition is `open` until it starts."),
    Named(
        "CompetitionVisibility", Listing, "`unlisted` is in no list, and joining needs its invite."
    ),
    Named("CompetitionEventType", NewsType, "What happened in a competition.", grows=True),
    Named("CompetitionGameStatus", PairingStatus, "A game is `finished` once it is decided."),
    Named("Decider", Decider, "What decided a game of a competition.", grows=True),
]

_Gone = Annotated[str | None, Meta(description="Null once the player is deleted.")]


class NewCompetition(Body, frozen=True):
    """`same_deal` needs `closes_at`, and a tournament `turn_seconds`."""

    name: Name
    format: Kind
    side: SideName = "A"
    spirits: bool = False
    visibility: Listing = "public"
    entrants: Opponents = "any"
    max_players: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000)] | None,
        Meta(description="By default, as many as the server allows."),
    ] = None
    starts_at: Annotated[
        Time | None,
        Meta(description="Without it `same_deal` runs at once, and a tournament awaits `start`."),
    ] = None
    closes_at: Time | None = None
    turn_seconds: TurnSeconds = None
    rated: Annotated[bool, Meta(description="A tournament's games change ratings.")] = False
    rounds: Annotated[
        Annotated[int, Meta(ge=1, le=10_000)] | None,
        Meta(description="For `swiss`. By default, log₂ of the number of entrants, rounded up."),
    ] = None
    games_per_pair: Annotated[
        Annotated[int, Meta(ge=1, le=10_000)] | None,
        Meta(description="For `round_robin`. By default, 2."),
    ] = None


class Standing(Struct):
    """How an entrant has done. Those with equal `points` and `tiebreak` share a rank."""

    rank: Annotated[int | None, Meta(description="Null only in `you`, if you are not listed.")]
    player_id: _Gone
    name: _Gone
    points: float
    tiebreak: Annotated[float, Meta(description="Cubes, Sonneborn-Berger or Buchholz.")]
    games: Annotated[int, Meta(description="Those that are decided, forfeits too.")]
    withdrawn: bool
    byes: int
    game_id: Annotated[
        str | None, Meta(description="The attempt at `same_deal`, once it is begun; else null.")
    ]


class Competition(Struct):
    """A competition, and the caller's place in it."""

    id: str
    name: str
    format: Kind
    status: Stage
    organizer_id: Annotated[str | None, Meta(description="Null for the daily deal, or if deleted.")]
    side: SideName
    spirits: bool
    players: Annotated[int, Meta(description="How many are in the standings.")]
    round: Annotated[int, Meta(description="The last one whose games have started, or 0.")]
    rounds: Annotated[
        int | None, Meta(description="Null while the entrants have yet to decide it.")
    ]
    starts_at: Time | None
    closes_at: Time | None
    par: Annotated[int | None, Meta(description="`expert`'s score on a daily deal, once played.")]
    you: Standing | None
    par_game_id: Annotated[str | None, Meta(description="That game, to replay after the close.")]
    visibility: Listing
    entrants: Opponents
    max_players: int | None
    turn_seconds: int | None
    rated: bool
    games_per_pair: int | None
    notice: Annotated[str | None, Meta(description="What to tell a player who joins.")]


class CreatedCompetition(Struct):
    """A new competition, and its invite, which is shown only here."""

    competition: Competition
    invite: str


class CompetitionPage(Struct):
    """Competitions, newest first. Send `next_cursor` as `cursor` until it is null."""

    competitions: list[Competition]
    next_cursor: str | None


class CompetitionInvite(Body, frozen=True):
    """An unlisted competition needs its invite, the first time."""

    invite: Annotated[str, Meta(max_length=200)] | None = None


class StandingPage(Struct):
    """Entrants, best first. Send `next_cursor` as `cursor` until it is null."""

    standings: list[Standing]
    next_cursor: str | None


class CompetitionGame(Struct):
    """A pairing and its result, which outlast the game."""

    game_id: Annotated[str | None, Meta(description="Null if it was forfeited before it began.")]
    round: int
    player_ids: Annotated[list[str | None], Meta(description="By seat; null for one deleted.")]
    status: PairingStatus
    totals: Annotated[tuple[int, ...] | None, Meta(description="Null unless play has ended it.")]
    winners: Annotated[
        tuple[int, ...] | None,
        Meta(description="Seats: both for a draw, and none if nobody scores. Null while playing."),
    ]
    decided_by: Decider | None


class CompetitionGamePage(Struct):
    """Games by round and board. Send `next_cursor` as `cursor` until it is null."""

    games: list[CompetitionGame]
    next_cursor: str | None


class Decision(Body, frozen=True):
    """The result that a game is to have in the standings."""

    winner: Annotated[
        Annotated[str, Meta(pattern=PLAYER_OR_BOT_PATTERN)] | None,
        Meta(description="One of its players' ids, or null for a draw."),
    ]


class CompetitionEvent(Struct):
    """Something that happened in a competition."""

    id: Annotated[str, Meta(description="It also serves as `after`.")]
    at: Time
    type: NewsType
    competition_id: str
    round: int | None
    game_id: str | None
    player_id: Annotated[
        str | None, Meta(description="Who is to move, has finished an attempt, or has won alone.")
    ]


class CompetitionFeed(Struct):
    """Events, oldest first. Send `cursor` as `after` for those that follow."""

    events: list[CompetitionEvent]
    cursor: str
