"""A game as it is stored. Changing these structs, or an engine type in them, is a new format."""

from typing import Any, Literal

from msgspec.structs import replace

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
from harmonies_service.storage.formats import Format, Stored

Status = Literal["waiting", "playing", "scoring", "finished", "abandoned"]
Visibility = Literal["public", "unlisted", "private"]
OnTimeout = Literal["bot_turn", "resign"]
SeatKind = Literal["player", "open", "bot"]
Opponents = Literal["any", "people", "bots"]


class Options(Stored):
    side: SideName
    spirits: bool
    mountain_scoring: MountainScoring
    visibility: Visibility
    turn_seconds: int | None
    on_timeout: OnTimeout
    hints: bool
    fixed_deal: bool
    max_timeouts: int | None = None
    rated: bool = False


class SeatHolder(Stored):
    """Who has a seat. `token` is the hash of its own token, and `player` an account's key.

    An open seat with a `player` is a challenge to that player.
    """

    kind: SeatKind
    name: str | None = None
    level: BotLevel | None = None
    token: bytes | None = None
    player: bytes | None = None
    resigned: bool = False
    away: bool = False  # their clock ran out, and they have not moved since
    player_id: str | None = None
    program: bool = False  # The player is a bot author's program.
    issuer: bytes | None = None  # the hash of the player token that `token` was issued to
    challenged: bool = False  # The seat was kept for this player.
    pending: bool = False  # They have not accepted this rematch yet.
    timeouts: int = 0
    bot_turns: int = 0
    moved: bool = False  # They have made a move of their own. Kept only in a rated game.
    # For matching: when they sat down, their rating then, and whom they asked to meet.
    since: int = 0
    rating: float | None = None
    wants: Opponents = "any"

    @property
    def is_one_of(self) -> Opponents:
        return "bots" if self.program or self.kind == "bot" else "people"

    def afresh(self) -> "SeatHolder":
        """The same holder before the first move."""
        return replace(
            self, resigned=False, away=False, pending=False, timeouts=0, bot_turns=0, moved=False
        )

    def nameless(self) -> "SeatHolder":
        """What is left of the seat of a player who has been deleted."""
        return SeatHolder(
            self.kind,
            resigned=self.resigned,
            pending=self.pending,
            timeouts=self.timeouts,
            bot_turns=self.bot_turns,
            moved=self.moved,
        )


class StoredGame(Stored, kw_only=True):
    """A game with the people around it. Times are milliseconds, and secrets are hashes."""

    id: str
    version: int = 0
    status: Status = "waiting"
    options: Options
    seats: tuple[SeatHolder, ...]
    owner: str  # whose turn with the workers its jobs use
    host: bytes | None = None
    host_player: bytes | None = None  # the key of the player who created it
    host_issuer: bytes | None = None
    invite: bytes | None = None
    state: Game
    opening: tuple[Move, ...] = ()  # to be played when the game starts
    scores: tuple[Score, ...]  # kept, since games are read more often than changed
    turn_moves: int = 0
    turn_undos: int = 0
    moves_as_of: int = 0  # the version that a mover must know of, if only seats have changed since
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
    def is_challenge(self) -> bool:
        """It waits for a certain player."""
        return self.status == "waiting" and any(s.kind == "open" and s.player for s in self.seats)

    @property
    def is_offer(self) -> bool:
        """It is a rematch that someone has not accepted."""
        return any(holder.pending for holder in self.seats)

    @property
    def person_to_move(self) -> int | None:
        """The seat whose holder may move now. None when a bot is to move, or nobody."""
        if self.status != "playing" or self.timed_out:
            return None
        seat = self.state.position.seat
        holder = self.seats[seat]
        return seat if holder.kind == "player" and not holder.resigned else None

    @property
    def has_players(self) -> bool:
        """Whether a lasting player sits here or is challenged to."""
        return any(holder.player for holder in self.seats)

    @property
    def is_for_archive(self) -> bool:
        """Nobody wins a rematch that they did not agree to, so that is left out."""
        return self.result is not None and self.has_players and not self.is_offer

    @property
    def awaited_player(self) -> bytes | None:
        seat = self.person_to_move
        return None if seat is None else self.seats[seat].player


def _game_to_format_2(game: dict[str, Any]) -> dict[str, Any]:
    game["state"] = game.pop("game")
    game["owner"] = game["id"][:16]  # Its creator is not known, so it is its own.
    for holder in game["seats"]:
        holder["issuer"] = holder.get("player")  # Its `player_id` is looked up on reading.
    if "result" in game:
        players = game["state"]["position"]["players"]
        game["result"]["cubes"] = [len(player["board"]["cubes"]) for player in players]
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
    pending: tuple[int, ...] = ()  # seats that had not accepted a rematch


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
