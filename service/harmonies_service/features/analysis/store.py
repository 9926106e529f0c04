"""Hints and reviews. They lie beside a game, so asking for one leaves its version and log alone."""

from harmonies_engine import BotLevel, Move, Position
from harmonies_engine.reasons import TurnReason
from harmonies_service.context import Context
from harmonies_service.features.games.events import GameErased
from harmonies_service.features.history.store import ArchiveRemoved
from harmonies_service.jobs import due
from harmonies_service.jobs.bot import Ratings
from harmonies_service.jobs.kinds import BACKGROUND, HINTS, Job
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database
from harmonies_service.storage.formats import Format, Stored, unchanged
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

HINT = KeyKind("hint:GAME:VERSION:LEVEL", "a hint, for an hour")
REVIEW = KeyKind("review:GAME", "a game's review")
_KEPT_SECONDS = 60 * 60


class StoredCandidate(Stored, array_like=True):
    moves: tuple[Move, ...]
    expected_score: float
    win_probabilities: tuple[float, ...] | None


class StoredHint(Stored):
    """A seat's question to the bot. `moves` is None until a worker has answered."""

    game_id: str
    version: int
    level: BotLevel
    position: Position
    moves: tuple[Move, ...] | None = None
    candidates: tuple[StoredCandidate, ...] = ()
    reasons: tuple[TurnReason, ...] = ()
    ratings: Ratings = None


class StoredOutlook(Stored, array_like=True):
    total: int
    expected_score: float
    win_probability: float | None


class StoredTurn(Stored, array_like=True):
    """Moves are kept as their action numbers. Without `best`, the turn itself was the best."""

    moves: list[int]
    best: list[int]
    points_lost: float
    expected_score: float
    win_probabilities: tuple[float, ...] | None
    by_bot: bool
    # Release 1.1 kept none of these.
    played: StoredOutlook | None = None
    better: StoredOutlook | None = None
    reasons: tuple[TurnReason, ...] = ()


class StoredReview(Stored):
    owner: str  # of its jobs: whoever asked for it
    seats: int
    turn_count: int
    turns: list[StoredTurn]
    ratings: Ratings = None

    @property
    def ready(self) -> bool:
        return len(self.turns) == self.turn_count


HINT_FORMAT = Format(StoredHint, unchanged, unchanged)
REVIEW_FORMAT = Format(StoredReview, unchanged)


class AnswerHint(Job, frozen=True, tag="hint"):
    lane = HINTS
    game_id: str
    version: int
    level: str


class ReviewTurn(Job, frozen=True, tag="review_turn"):
    """One job a turn, so that a person's bot never waits for more than one search."""

    lane = BACKGROUND
    game_id: str
    index: int


def hint_channel(game_id: str) -> str:
    return keys.channel("hint", game_id)


async def read_hint(db: Database, game_id: str, version: int, level: str) -> StoredHint | None:
    return await db.read(HINT(game_id, version, level), HINT_FORMAT)


def write_hint(batch: Batch, hint: StoredHint) -> None:
    """Asking the same again keeps the first question, and its answer."""
    key, only_if_new = HINT(hint.game_id, hint.version, hint.level), ["NX"] * (hint.moves is None)
    batch.add("SET", key, HINT_FORMAT.pack(hint), "EX", _KEPT_SECONDS, *only_if_new)
    batch.wake(hint_channel(hint.game_id))


def review_channel(game_id: str) -> str:
    return keys.channel("review", game_id)


async def read_review(db: Database, game_id: str) -> StoredReview | None:
    return await db.read(REVIEW(game_id), REVIEW_FORMAT)


def write_review(batch: Batch, game_id: str, review: StoredReview, now: int) -> None:
    """It lands together with the job for its next turn."""
    batch.put(REVIEW(game_id), REVIEW_FORMAT, review, compress=True)
    batch.wake(review_channel(game_id))
    _go_on(batch, game_id, review, now)


def _go_on(batch: Batch, game_id: str, review: StoredReview, now: int) -> None:
    if not review.ready:
        due.schedule(batch, ReviewTurn(game_id, len(review.turns)), review.owner, now, now)


async def imported(context: Context, batch: Batch, game_id: str, record: bytes) -> None:
    _go_on(batch, game_id, REVIEW_FORMAT.unpack(record), 0)


async def erase_with_game(context: Context, erased: GameErased) -> None:
    if not erased.game.is_for_archive:
        erased.batch.add("DEL", REVIEW(erased.game.id))


async def erase_with_archive(context: Context, removed: ArchiveRemoved) -> None:
    removed.batch.add("DEL", REVIEW(removed.game_id))
