"""A game as it is stored. Changing these structs, or an engine type in them, is a new format."""

from typing import Any, Literal

from harmonies_engine import (
    BotLevel,
    Game,
    MountainScoring,
    Move,
    Position,
    Reason,
    Result,
    Score,
    SideName,
)
from harmonies_service.storage.records import Format, Stored

Status = Literal["waiting", "playing", "scoring", "finished", "abandoned"]
Visibility = Literal["public", "unlisted", "private"]
OnTimeout = Literal["bot_turn", "resign"]
SeatKind = Literal["player", "open", "bot"]


class Options(Stored):
    side: SideName
    spirits: bool
    mountain_scoring: MountainScoring
    visibility: Visibility
    turn_seconds: int | None
    on_timeout: OnTimeout
    hints: bool
    fixed_deal: bool


class SeatHolder(Stored):
    """Who has a seat. `token` and `player` are hashes of the two secrets that may play it."""

    kind: SeatKind
    name: str | None = None
    level: BotLevel | None = None
    token: bytes | None = None
    player: bytes | None = None
    resigned: bool = False
    away: bool = False  # their clock ran out, and they have not moved since


class StoredGame(Stored, kw_only=True):
    """A game with the people around it. Times are milliseconds, and secrets are hashes."""

    id: str
    version: int = 0
    status: Status = "waiting"
    options: Options
    seats: tuple[SeatHolder, ...]
    owner: str  # whose turn with the workers its jobs use
    host: bytes | None = None
    invite: bytes | None = None
    state: Game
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
    def position(self) -> Position:
        return self.state.position

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def open_seats(self) -> tuple[int, ...]:
        return tuple(seat for seat, holder in enumerate(self.seats) if holder.kind == "open")

    @property
    def person_to_move(self) -> int | None:
        """The seat whose holder may move now. None when a bot is to move, or nobody."""
        if self.status != "playing" or self.timed_out:
            return None
        seat = self.state.position.seat
        holder = self.seats[seat]
        return seat if holder.kind == "player" and not holder.resigned else None


def _game_to_format_2(game: dict[str, Any]) -> dict[str, Any]:
    game["state"] = game.pop("game")
    game["owner"] = game["id"][:16]  # Its creator is not known, so it is its own.
    return game


GAME_FORMAT = Format(StoredGame, _game_to_format_2)


class StoredOutcome(Stored, array_like=True):
    """Enough to answer a retry: the log gives the game as it was at `version`."""

    game_id: str
    version: int
    seat: int | None = None
    open_seats: tuple[int, ...] = ()
    tokens: tuple[str | None, ...] = ()
    host_token: str | None = None
    invite: str | None = None


def _outcome_to_format_2(old: dict[str, Any]) -> list[Any]:
    if "table" not in old:  # a hint
        return [old["game_id"], old["version"]]
    game = old["table"]
    open_seats = [seat for seat, holder in enumerate(game["seats"]) if holder["kind"] == "open"]
    tokens = old.get("tokens", [old.get("token")])
    return [
        game["id"],
        game["version"],
        old["seat"],
        open_seats,
        tokens,
        old.get("host_token"),
        old.get("invite"),
    ]


OUTCOME_FORMAT = Format(StoredOutcome, _outcome_to_format_2)
