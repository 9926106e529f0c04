"""A game as it is stored. Changing these structs, or an engine type in them, is a new format."""

from functools import partial
from typing import Literal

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
from harmonies_engine.levels import LEVEL_RATINGS
from harmonies_service.features.games.model.event_log import spell, unspell_deal
from harmonies_service.migrations import upgrades
from harmonies_service.storage.formats import Format, Stored, StoredValue
from harmonies_service.wire.visible_text import cleaned

Status = Literal["waiting", "playing", "scoring", "finished", "abandoned"]
Visibility = Literal["public", "unlisted", "private"]
OnTimeout = Literal["bot_turn", "resign"]
SeatKind = Literal["player", "open", "bot"]
Origin = Literal["played", "fixed_deal", "imported"]
Opponents = Literal["any", "people", "bots"]

LONG_CLOCK_SECONDS = 60 * 60
_MATCH_CLAIM_MS = 10 * 60 * 1000
USUAL_MAX_TIMEOUTS = 2  # among strangers: in a rated game, and at a table that matching opens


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
    practice: bool = False  # as it was asked for
    imported_moves: int = 0

    @property
    def origin(self) -> Origin:
        return "imported" if self.imported_moves else "fixed_deal" if self.fixed_deal else "played"

    @property
    def is_practice(self) -> bool:
        return self.practice or self.fixed_deal


class Source(StoredValue, frozen=True):
    """What started a game, and what that allows. By `id`, a subscriber knows its own games."""

    name: str = "request"
    id: str | None = None
    may_leave: bool = True
    may_rematch: bool = True
    # Until then only its seats see the game, and nobody gets its record. Afterwards the deal is
    # known, so no person moves. It is never listed.
    secret_until: int = 0
    full_search: bool = False  # Bots take their time, however busy the workers are.

    @property
    def competition_id(self) -> str | None:
        return self.id if self.name == "competition" else None


REQUEST, MATCH = Source(), Source("match")


class Credential(StoredValue, frozen=True, array_like=True):
    """The hash of a seat or host token, and of the player token that it stands or falls with."""

    digest: bytes
    issuer: bytes | None = None


class Conduct(StoredValue, frozen=True):
    """What a seat's holder has done in this game, beside their moves."""

    resigned: bool = False
    away: bool = False  # Their clock ran out, and they have not moved since.
    pending: bool = False  # They have not accepted this rematch yet.
    timeouts: int = 0
    bot_turns: int = 0
    moved: bool = False  # They have made a move of their own.
    hinted: bool = False


class Ticket(StoredValue, frozen=True):
    """For matching: when someone sat down, their rating then, and whom they asked to meet."""

    since: int = 0
    rating: float | None = None
    wants: Opponents = "any"


_FRESH, _NO_TICKET = Conduct(), Ticket()


class SeatHolder(Stored):
    """Who has a seat. `player` is an account's key. An open seat with one is a challenge."""

    kind: SeatKind
    name: str | None = None
    level: BotLevel | None = None
    player: bytes | None = None
    player_id: str | None = None
    program: bool = False  # The player is a bot author's program.
    challenged: bool = False  # The seat was kept for this player.
    nickname: bool = False  # The name was typed for this seat, and is not the account's.
    token: Credential | None = None
    conduct: Conduct = _FRESH
    ticket: Ticket = _NO_TICKET
    bot_rating: int | None = None  # if one was asked for; `level` is then the nearest

    @property
    def strength(self) -> int | None:
        """A built-in bot's rating."""
        return (self.bot_rating or LEVEL_RATINGS[self.level]) if self.level else None

    @property
    def is_one_of(self) -> Opponents:
        return "bots" if self.program or self.kind == "bot" else "people"

    def afresh(self) -> "SeatHolder":
        """The same holder before the first move."""
        return replace(self, conduct=_FRESH)

    def nameless(self) -> "SeatHolder":
        """What is left of the seat of a player who has been deleted."""
        return SeatHolder(self.kind, conduct=replace(self.conduct, away=False))


class StoredGame(Stored, kw_only=True):
    """A game with the people around it. Times are milliseconds, and secrets are hashes."""

    id: str
    version: int = 0
    since: int = 0  # the version of the last change that was more than a move within a turn
    last_entry: bytes = b""  # of the log, by which a commit knows that the log is whole
    source: Source = REQUEST
    status: Status = "waiting"
    options: Options
    seats: tuple[SeatHolder, ...]
    owner: str  # whose turn with the workers its jobs use
    host: Credential | None = None
    host_player: bytes | None = None  # the key of the player who created it
    invite: bytes | None = None
    more_invites: tuple[bytes, ...] = ()
    reservation: str = ""  # under which a challenge counts towards its sender's limits
    deal: bytes  # spelled, since every move stores it and few look at it
    position: Position
    opening: tuple[Move, ...] = ()  # to be played when the game starts
    imported_left: int = 0  # how many of the next moves came with the game
    scores: tuple[Score, ...]  # kept, since games are read more often than changed
    turn_moves: int = 0
    turn_undos: int = 0
    moves_as_of: int = 0  # the version that a mover must know of, if no play has followed it
    deadline: int | None = None
    claim_ms: int = 3 * 24 * 60 * 60 * 1000  # the setting, as of the last change
    counted_to: int = 0  # The deadline allows for all downtime before this. 0: nobody has counted.
    restored_at: int = 0  # An import brought this turn, so nobody could move before then.
    timed_out: bool = False  # a bot finishes this turn
    cut_short: Reason | None = None
    result: Result | None = None
    rematch: str | None = None
    created_at: int
    updated_at: int
    expires_at: int

    @property
    def state(self) -> Game:
        return Game(unspell_deal(self.deal), self.position)

    def seen_by(self, seat: int | None) -> Position:
        return self.state.observe(seat) if self.position.offer else self.position

    @property
    def is_public(self) -> bool:
        return self.options.visibility == "public" and not self.source.secret_until

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def open_seats(self) -> tuple[int, ...]:
        if self.status not in ("waiting", "abandoned"):
            return ()
        return tuple(seat for seat, holder in enumerate(self.seats) if holder.kind == "open")

    @property
    def is_challenge(self) -> bool:
        """It waits for a certain player."""
        return self.status == "waiting" and any(s.kind == "open" and s.player for s in self.seats)

    @property
    def is_offer(self) -> bool:
        """It is a rematch that someone has not accepted."""
        return any(holder.conduct.pending for holder in self.seats)

    @property
    def person_to_move(self) -> int | None:
        """The seat whose holder may move now. None when a bot is to move, or nobody."""
        if self.status != "playing" or self.timed_out:
            return None
        seat = self.position.seat
        holder = self.seats[seat]
        return seat if holder.kind == "player" and not holder.conduct.resigned else None

    @property
    def claimable_at(self) -> int | None:
        """When another person may resign the one to move. A clock or an offer rules that out."""
        if self.options.turn_seconds or (idle := self.person_to_move) is None:
            return None
        if not self.rivals_of(idle) or self.is_offer:
            return None
        return self.updated_at + (_MATCH_CLAIM_MS if self.source == MATCH else self.claim_ms)

    def rivals_of(self, seat: int) -> list[SeatHolder]:
        """The other people who still play."""
        return [
            holder
            for other, holder in enumerate(self.seats)
            if other != seat and holder.kind == "player" and not holder.conduct.resigned
        ]

    @property
    def has_players(self) -> bool:
        """Whether a lasting player sits here or is challenged to."""
        return any(holder.player for holder in self.seats)

    @property
    def is_followed(self) -> bool:
        """Whether there is anyone to publish its events for."""
        return self.has_players or self.source.id is not None

    @property
    def is_for_archive(self) -> bool:
        """Nobody wins a rematch that they did not agree to, so that is left out."""
        return self.result is not None and self.is_followed and not self.is_offer

    @property
    def was_contested(self) -> bool:
        """Whether every person has made a move of their own."""
        return all(holder.conduct.moved for holder in self.seats if holder.kind == "player")

    @property
    def awaited_player(self) -> bytes | None:
        seat = self.person_to_move
        return None if seat is None else self.seats[seat].player


GAME_FORMAT = Format(
    StoredGame, upgrades.game_to_format_2, partial(upgrades.game_to_format_3, spell, cleaned)
)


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

    def is_public(self) -> bool:
        return not (self.tokens or self.host_token or self.invite)


OUTCOME_FORMAT = Format(StoredOutcome, upgrades.outcome_to_format_2)
