"""The shapes that are stored. Changing one, or an engine type inside it, changes the format."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from harmonies_engine import (
    AnimalId,
    Color,
    Game,
    MountainScoring,
    Move,
    Position,
    Reason,
    Result,
    Score,
    SideName,
)

Status = Literal["waiting", "playing", "scoring", "finished", "abandoned"]
Visibility = Literal["public", "unlisted", "private"]
OnTimeout = Literal["bot_turn", "resign"]
Level = Literal["easy", "medium", "hard", "expert"]
SeatKind = Literal["player", "open", "bot"]
EventType = Literal[
    "created", "joined", "started", "moved", "undone",
    "resigned", "timed_out", "finished", "abandoned", "rematch",
]  # fmt: skip


class Options(Struct, frozen=True):
    """What a game was created with."""

    side: SideName
    spirits: bool
    mountain_scoring: MountainScoring
    visibility: Visibility
    turn_seconds: int | None
    on_timeout: OnTimeout
    hints: bool
    fixed_deal: bool


class Sitter(Struct, frozen=True, omit_defaults=True):
    """Who has a seat. `token` and `player` are hashes of the two secrets that may play it."""

    kind: SeatKind
    name: str | None = None
    level: Level | None = None
    token: bytes | None = None
    player: bytes | None = None
    resigned: bool = False


class Table(Struct, kw_only=True, omit_defaults=True):
    """A game with the people around it. Times are milliseconds, and secrets are hashes."""

    id: str
    version: int = 0
    status: Status = "waiting"
    options: Options
    seats: tuple[Sitter, ...]
    host: bytes | None = None
    invite: bytes | None = None
    game: Game
    opening: tuple[Move, ...] = ()  # to be played when the game starts
    scores: tuple[Score, ...]  # kept, since games are read more often than changed
    turn_moves: int = 0
    turn_undos: int = 0
    deadline: int | None = None
    timed_out: bool = False  # a bot finishes this turn
    cut_short: Reason | None = None
    result: Result | None = None
    rematch: str | None = None
    created_at: int
    updated_at: int
    expires_at: int

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def person_to_move(self) -> int | None:
        """The seat whose holder may move now. None when a bot is to move, or nobody."""
        if self.status != "playing" or self.timed_out:
            return None
        seat = self.game.position.seat
        sitter = self.seats[seat]
        return seat if sitter.kind == "player" and not sitter.resigned else None


class Revealed(Struct, frozen=True):
    """The spaces and the row after they were filled."""

    spaces: tuple[tuple[Color, ...], ...]
    row: tuple[AnimalId, ...]


class Event(Struct, frozen=True):
    """One change to a game. Its version is its place in the log, counted from 1."""

    version: int
    at: datetime
    type: EventType
    seat: int | None
    move: Move | None
    revealed: Revealed | None


class PlayerProfile(Struct, frozen=True):
    id: str
    name: str


class HintRequest(Struct, frozen=True):
    """A seat's question to the bot. `moves` is None until a worker has answered."""

    game_id: str
    version: int
    level: Level
    position: Position
    moves: tuple[Move, ...] | None = None
