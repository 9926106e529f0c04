"""What the API answers about games, and what the OpenAPI document calls the engine's types."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from harmonies_engine import (
    AnimalId,
    BotLevel,
    CardId,
    Category,
    Cell,
    Color,
    Deal,
    Effect,
    ExplainedScore,
    HeldCard,
    MountainScoring,
    Move,
    Reason,
    Resignation,
    ResignationReason,
    Result,
    Score,
    SideName,
    Site,
    SpiritId,
    Stack,
)
from harmonies_service.features.games.model.event_log import MOVE_TYPES, EventType
from harmonies_service.features.games.model.game import (
    OnTimeout,
    Origin,
    SeatKind,
    Status,
    Visibility,
)
from harmonies_service.features.games.wire.requests import MaxTimeouts, NewSeat, TurnClock
from harmonies_service.wire.names import Named, Renamed

if TYPE_CHECKING:
    MoveType = str
else:
    MoveType = Literal[tuple(MOVE_TYPES)]

NAMES: list[Named | Renamed] = [
    Named("AnimalId", AnimalId, "An animal card."),
    Named("BotLevel", BotLevel, "How well a bot plays.", grows=True),
    Named("CardId", CardId, "An animal card or a spirit card."),
    Named("Cell", Cell, "A column's letter, then the row. The catalog has each side's cells."),
    Named("Color", Color, "A token's color."),
    Named("EndReason", Reason, "Why a game ended.", grows=True),
    Named("EventType", EventType, "What changed in a game.", grows=True),
    Named("GameStatus", Status, "After its last move a game is `scoring`, then `finished`."),
    Named(
        "MountainScoring",
        MountainScoring,
        "Mountains score 1, 3 and 7 by height (`standard`), or 1, 2 and 3.",
    ),
    Named("Move", Move, "One step of a turn."),
    Named("MoveType", MoveType, "A move's `type`."),
    Named("NewSeat", NewSeat, "Who is to have a seat."),
    Named(
        "OnTimeout", OnTimeout, "When a clock runs out, a bot ends the turn or the seat resigns."
    ),
    Named(
        "Origin",
        Origin,
        "`fixed_deal` if the creator chose the deal, and `imported` if the game came with moves.",
        grows=True,
    ),
    Named("ResignationReason", ResignationReason, "Why a seat gave up."),
    Named("ScoreCategory", Category, "A line of the score sheet."),
    Named("SeatKind", SeatKind, "Who has a seat: a token's holder, nobody yet, or the server."),
    Named("Side", SideName, "The side of the board: A has a river, and B islands."),
    Named("SpiritId", SpiritId, "A spirit card."),
    Named("Visibility", Visibility, "Who may find, watch and join a game."),
    # TypeScript, Kotlin or Swift has a Result of its own, as it has an Event, Options and a Record.
    Renamed(
        Result,
        "GameResult",
        {
            "winners": "The seats of rank 1.",
            "cubes": "The cubes that each seat placed, which break a tie.",
            "suns": "The solo game's rating; else null.",
        },
    ),
    Renamed(
        Effect,
        "Effect",
        {
            "tokens": "Those that `take_tokens` takes.",
            "stack": "What the cell holds after `place_token`, bottom first.",
            "habitat": "The cells that `place_cube` matches, the cube's first.",
        },
    ),
]

Time = Annotated[datetime, Meta(tz=True)]
You = Annotated[int | None, Meta(description="The caller's seat; null for a spectator.")]
YourTurn = Annotated[bool, Meta(description="Whether the caller may move now.")]
Rematch = Annotated[str | None, Meta(description="The id of the follow-up game, if any.")]
PlayerId = Annotated[
    str | None,
    Meta(description="The lasting player, if any. An open seat with one is a challenge."),
]
ByBot = Annotated[
    bool, Meta(description="The server's bot moved: in its own seat, or standing in for someone.")
]
IsBot = Annotated[bool, Meta(description="A built-in bot, or a player that is a program.")]
CompetitionId = Annotated[str | None, Meta(description="The competition of the game, if any.")]
Deadline = Annotated[Time | None, Meta(description="When the turn's clock runs out, if any.")]


class GameOptions(Struct):
    """What a game was created with."""

    side: SideName
    spirits: bool
    mountain_scoring: MountainScoring
    visibility: Visibility
    turn_seconds: Annotated[int | None, TurnClock]
    on_timeout: OnTimeout
    hints: Annotated[bool, Meta(description="Whether seats may ask the bot.")]
    fixed_deal: Annotated[
        bool, Meta(description="The host chose the deal, and so may know what is coming.")
    ]
    max_timeouts: Annotated[int | None, MaxTimeouts]
    rated: Annotated[bool, Meta(description="Whether its result changes ratings.")]
    origin: Origin
    practice: Annotated[
        bool,
        Meta(description="It is in no statistics: by request, or unless `origin` is `played`."),
    ]


class Turn(Struct):
    """The turn under way. `number` counts from 1 over all seats."""

    number: int
    seat: int
    hand: Annotated[tuple[Color, ...], Meta(description="Tokens taken and not yet placed.")]
    took_tokens: bool
    took_card: bool
    deadline: Deadline
    timed_out: Annotated[bool, Meta(description="The clock ran out, and a bot ends this turn.")]


class SeatSummary(Struct):
    """Who has a seat."""

    kind: SeatKind
    name: str | None
    level: BotLevel | None
    resigned: bool
    player_id: PlayerId
    bot: IsBot
    pending: Annotated[bool, Meta(description="It has not accepted this rematch yet.")]
    bot_rating: Annotated[
        int | None, Meta(description="A built-in bot's strength. `level` is the nearest to it.")
    ]


class Seat(SeatSummary):
    """A seat with its board, its cards and its score as it stands."""

    board: Annotated[
        dict[Cell, Stack], Meta(description="Stacks, bottom first. Empty cells are left out.")
    ]
    cubes: Annotated[dict[Cell, CardId], Meta(description="The card that each cube came from.")]
    cards: Annotated[
        tuple[HeldCard, ...],
        Meta(description="In the order taken, finished ones and the spirit too."),
    ]
    spirit_offer: Annotated[
        tuple[SpiritId, ...] | None, Meta(description="Shown to this seat alone, until it chooses.")
    ]
    score: Score
    timeouts: Annotated[int, Meta(description="How often its clock ran out.")]
    bot_turns: Annotated[int, Meta(description="How many of its turns a bot played or finished.")]


class Game(Struct):
    """A game as the caller may see it. Every change raises `version` by one."""

    id: str
    version: int
    status: Status
    options: GameOptions
    you: You
    turn: Annotated[Turn | None, Meta(description="Null unless the game is playing.")]
    last_round: Annotated[bool, Meta(description="The game ends after the last seat's turn.")]
    spaces: Annotated[
        tuple[tuple[Color, ...], ...], Meta(description="The tokens on each central space.")
    ]
    row: Annotated[tuple[AnimalId, ...], Meta(description="The cards on offer.")]
    bag: Annotated[dict[Color, int], Meta(description="Tokens left, by color.")]
    deck: Annotated[int, Meta(description="Animal cards left.")]
    seats: Annotated[list[Seat], Meta(description="In the order of play, counted from 0.")]
    result: Annotated[Result | None, Meta(description="Null unless the game is finished.")]
    legal_moves: Annotated[list[Move] | None, Meta(description="Filled on `?legal_moves=true`.")]
    rematch: Rematch
    created_at: Time
    updated_at: Time
    expires_at: Annotated[Time, Meta(description="When it is erased, unless it changes.")]
    your_turn: YourTurn
    discarded: Annotated[
        tuple[AnimalId, ...], Meta(description="The cards that a solo player has swapped out.")
    ]
    claimable_at: Annotated[
        Time | None, Meta(description="From when another seat may `claim` the game, if at all.")
    ]
    competition_id: CompetitionId


class CreatedGame(Struct):
    """A new game and its secrets, which are shown only here."""

    game: Game
    tokens: Annotated[tuple[str | None, ...], Meta(description="One for each `player` seat.")]
    host_token: Annotated[str, Meta(description="Watches and deletes the game.")]
    invite: Annotated[str, Meta(description="Lets others join.")]


class Invite(Struct):
    """Lets others join. It is shown only here."""

    invite: str


class Seating(Struct):
    """A game, the caller's seat in it, and a token that plays that seat."""

    game: Game
    seat: int
    token: str


class LegalMoves(Struct):
    """What the seat to move may do. `choose_spirit` moves show only to that seat."""

    version: int
    seat: Annotated[int | None, Meta(description="Null unless the game is playing.")]
    moves: list[Move]
    effects: (
        Annotated[list[Effect], Meta(description="On `?effects=true`, in the order of `moves`.")]
        | UnsetType
    ) = UNSET


class CardSites(Struct):
    """Where a card's habitat can still be built, fewest missing tokens first."""

    card: CardId
    sites: list[Site]


class Habitats(Struct):
    """The sites on one board, as of `version`."""

    version: int
    cards: list[CardSites]


class ScoreSheet(Struct):
    """Each seat's score. It is `final` once the game has finished."""

    version: int
    final: bool
    scores: tuple[ExplainedScore, ...]


class Revealed(Struct):
    """The spaces and the row after they were filled."""

    spaces: tuple[tuple[Color, ...], ...]
    row: tuple[AnimalId, ...]


class GameEvent(Struct):
    """One change to a game. Its version is its place in the log, counted from 1."""

    version: int
    at: Time
    type: EventType
    seat: Annotated[int | None, Meta(description="The seat that it concerns, if any.")]
    move: Annotated[Move | None, Meta(description="With `moved` and `undone`.")]
    revealed: Annotated[
        Revealed | None,
        Meta(description="With `started`, and with a move that ends a turn but not the game."),
    ]
    effect: Annotated[
        Effect | None, Meta(description="With `moved`, unless release 1.0 stored the event.")
    ]
    by_bot: ByBot


class EventPage(Struct):
    """Events in order. More follow while the last one's version is below the game's `version`."""

    events: list[GameEvent]
    version: int


class Frame(Struct):
    """A move, and the game as it stood from then until the next one. Frame 0 has no move."""

    number: int
    seat: int | None
    move: Move | None
    by_bot: ByBot
    effect: Effect | None
    game: Game


class FramePage(Struct):
    """Frames in order. The game has `count` of them so far."""

    frames: list[Frame]
    count: int


class StreamReset(Struct):
    """The server has lost events that this reader was sent. The stream goes on from the game."""

    current_version: int


class GameSummary(Struct):
    """A game in a list."""

    id: str
    version: int
    status: Status
    options: GameOptions
    you: You
    seat_to_move: int | None
    deadline: Deadline
    seats: list[SeatSummary]
    created_at: Time
    updated_at: Time
    expires_at: Time
    your_turn: YourTurn
    turn_number: Annotated[int | None, Meta(description="Null unless the game is playing.")]
    totals: Annotated[list[int], Meta(description="Each seat's score as it stands.")]
    winners: Annotated[tuple[int, ...] | None, Meta(description="Null unless it is finished.")]
    rematch: Rematch
    competition_id: CompetitionId


class GameRecord(Struct):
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
