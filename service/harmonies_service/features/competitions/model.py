"""A competition as it is stored."""

from hashlib import sha256
from typing import Literal

from harmonies_engine import BotLevel
from harmonies_service.features.games.model.game import Opponents, Options, Source
from harmonies_service.storage.formats import Format, Stored, StoredValue

Kind = Literal["same_deal", "round_robin", "swiss"]
Stage = Literal["open", "running", "finished", "cancelled"]
Decider = Literal["play", "forfeit", "organizer", "moderator"]
NewsType = Literal[
    "started", "round_started", "your_turn", "game_finished", "finished", "cancelled"
]

WIN = 2  # A tournament counts half points, and its tiebreaks quarters.


class StoredCompetition(Stored, kw_only=True):
    id: str
    name: str
    format: Kind
    status: Stage = "open"
    organizer: bytes | None = None  # an account key
    organizer_id: str | None = None
    owner: str  # whose turn with the workers its jobs and games use
    options: Options  # of its games
    listed: bool
    invite: bytes | None = None  # a hash; without one anyone may join
    entrants: Opponents = "any"
    max_players: int | None = None
    created_at: int
    starts_at: int | None = None
    closes_at: int | None = None
    closing: bool = False  # The attempts that were left at the close are being ended.
    deal: bytes = b""  # spelled
    par_game: str | None = None  # Only a daily deal has one.
    par: int | None = None
    games_per_pair: int | None = None
    rounds: int | None = None
    paired: int = 0  # the last round whose pairings are stored
    round: int = 0  # the last one whose games have all been started
    draw: tuple[str, ...] = ()  # a round robin's slots, in the order that pairs them

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def source(self) -> Source:
        return Source("competition", self.id, False, False, self.closes_at or 0, True)

    def has_closed(self, now: int) -> bool:
        return self.closes_at is not None and now >= self.closes_at

    def slot_of(self, player_id: str) -> str:
        """What all but the entrant's own record calls them, so that erasing that one is enough."""
        return sha256(f"{self.id} {player_id}".encode()).hexdigest()[:16]


class Meeting(StoredValue, frozen=True, array_like=True):
    """One decided game of a tournament, as one of its players saw it."""

    round: int
    opponent: str  # a slot
    points: int
    first: bool


class Entrant(Stored):
    slot: str
    player_id: str | None  # None once they are deleted
    player: bytes | None = None
    level: BotLevel | None = None
    points: int = 0
    tiebreak: int = 0
    games: int = 0
    meetings: tuple[Meeting, ...] = ()
    byes: int = 0
    no_shows: int = 0  # in a row
    attempt: str | None = None  # a game's id
    withdrawn: bool = False
    removed: bool = False  # by the organizer, so they cannot join again
    hidden: bool = False  # from the standings


class Verdict(StoredValue, frozen=True):
    by: Decider
    winners: tuple[int, ...] = ()  # seats
    totals: tuple[int, ...] | None = None
    cubes: int = 0  # those of the first seat


class Pairing(Stored):
    """A game that is to be played, under an id that is stored before the game is."""

    game_id: str
    round: int
    slots: tuple[str, ...]
    verdict: Verdict | None = None


class Bulletin(Stored, array_like=True):
    at: int
    type: NewsType
    round: int | None = None
    game_id: str | None = None
    slot: str | None = None


COMPETITION_FORMAT, ENTRANT_FORMAT = Format(StoredCompetition), Format(Entrant)
PAIRING_FORMAT, NEWS_FORMAT = Format(Pairing), Format(Bulletin)
