"""What the API answers with, beside the shapes that it shares with the engine and the store."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from harmonies_engine import (
    AnimalId,
    CardId,
    Cell,
    Color,
    ExplainedScore,
    HeldCard,
    Move,
    Result,
    Score,
    SpiritId,
    Stack,
)
from harmonies_service.store.records import Event, Level, Options, SeatKind, Status

You = Annotated[int | None, Meta(description="The caller's seat; null for a spectator.")]
Deadline = Annotated[datetime | None, Meta(description="When the turn's clock runs out, if any.")]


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
    level: Level | None
    resigned: bool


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


class Game(Struct):
    """A game as the caller may see it. Every change raises `version` by one."""

    id: str
    version: int
    status: Status
    options: Options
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
    rematch: Annotated[str | None, Meta(description="The id of the follow-up game, if any.")]
    created_at: datetime
    updated_at: datetime
    expires_at: Annotated[datetime, Meta(description="When it is erased, unless it changes.")]


class CreatedGame(Struct):
    """A new game and its secrets, which are shown only here."""

    game: Game
    tokens: Annotated[tuple[str | None, ...], Meta(description="One for each `player` seat.")]
    host_token: Annotated[str, Meta(description="Watches and deletes the game.")]
    invite: Annotated[str, Meta(description="Lets others join.")]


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


class ScoreSheet(Struct):
    """Each seat's score. It is `final` once the game has finished."""

    version: int
    final: bool
    scores: tuple[ExplainedScore, ...]


class EventPage(Struct):
    """Events in order. More follow while the last one's version is below the game's `version`."""

    events: list[Event]
    version: int


class GameSummary(Struct):
    """A game in a list."""

    id: str
    version: int
    status: Status
    options: Options
    you: You
    seat_to_move: int | None
    deadline: Deadline
    seats: list[SeatSummary]
    created_at: datetime
    updated_at: datetime
    expires_at: datetime


class GamePage(Struct):
    """Games, newest first. Send `next_cursor` as `cursor` until it is null."""

    games: list[GameSummary]
    next_cursor: str | None


class Hint(Struct):
    """The rest of the turn as the bot would play it from `version`. Empty while pending."""

    id: str
    status: Literal["pending", "ready"]
    version: int
    level: Level
    moves: tuple[Move, ...]


class Health(Struct):
    """All is well."""

    status: Literal["ok"]
