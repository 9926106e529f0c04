"""The archive, each player's part of it, and their statistics."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from harmonies_engine import BotLevel, Reason, Resignation
from harmonies_service.context import Context
from harmonies_service.features.games.events import RatingChange
from harmonies_service.features.games.model.game import REQUEST, Options, Origin, Source
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import EXPIRY, Job
from harmonies_service.migrations import upgrades
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch
from harmonies_service.wire.visible_text import cleaned


class ArchivedSeat(Stored, array_like=True):
    total: int
    rank: int
    name: str | None = None
    level: BotLevel | None = None
    player: bytes | None = None
    program: bool = False
    player_id: str | None = None  # unless it is `player` in hex
    uncounted: bool = False
    aided: bool = False  # It resigned, or a bot played a turn for it.
    bot_rating: int | None = None

    @property
    def id(self) -> str | None:
        return self.player_id or (self.player.hex() if self.player else None)


class Pass(Stored, array_like=True):
    """A seat or host token that may see a private game: the start of its hash, and its issuer."""

    digest: bytes
    issuer: bytes | None
    player: bytes | None
    seat: int | None = None


class ArchivedGame(Stored, array_like=True):
    """The deal and the moves are spelled as the log spells words, a byte each."""

    finished_at: int
    options: Options
    reason: Reason
    suns: int | None
    seats: list[ArchivedSeat]
    deal: bytes
    moves: bytes
    resignations: tuple[Resignation, ...]
    passes: list[Pass]
    expires_at: int | None
    rating_changes: list[RatingChange] | None = None
    timeouts: tuple[int, ...] = ()
    source: Source = REQUEST
    annulled: bool = False

    @property
    def public(self) -> bool:
        return self.options.visibility == "public" and not self.source.secret_until


class Unarchive(Job, frozen=True, tag="unarchive"):
    lane = EXPIRY
    runs_when_full = True
    game_id: str


class ArchiveRemoved(Struct, frozen=True):
    """For hooks: the batch takes the game out of the archive."""

    batch: Batch
    game_id: str


ARCHIVE_FORMAT = Format(ArchivedGame, partial(upgrades.archive_to_format_2, cleaned))
CHANGES_FORMAT = Format(list[RatingChange])
ARCHIVE = KeyKind("archive:GAME", "a finished game, packed")
CHANGES = KeyKind("rating-changes:GAME", "what a game did to ratings, until it is archived")
HISTORY = KeyKind("history:PLAYER", "a player's archived games")
STATS = KeyKind("stats:PLAYER", "a player's statistics")
RECORDS = KeyKind("records[:imported]", "public archived games, in the order of archiving")

# Each game gets a place above all before it, so a reader who comes back misses none.
_LIST_RECORD = Script("""
local last = redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2] or 0
redis.call('ZADD', KEYS[1], 'NX', string.format('%d', math.max(last + 1, ARGV[1])), ARGV[2])
""")


def place(game_id: str, game: ArchivedGame) -> bytes:
    """Where the game sorts in a history. In hex, it serves as a cursor."""
    return game.finished_at.to_bytes(6) + bytes.fromhex(game_id)


def member(game_id: str, game: ArchivedGame) -> bytes:
    """Public games sort apart from the others, so that a page of either costs one range."""
    return (b"p" if game.public else b"x") + place(game_id, game)


async def read(db: Database, game_id: str) -> ArchivedGame | None:
    return await db.read(ARCHIVE(game_id), ARCHIVE_FORMAT)


async def rating_changes(db: Database, game_id: str) -> list[RatingChange] | None:
    """It looks in the order in which they move on."""
    if record := await db.call("GET", CHANGES(game_id)):
        return CHANGES_FORMAT.unpack(record)
    return game.rating_changes if (game := await read(db, game_id)) else None


def write(batch: Batch, game_id: str, game: ArchivedGame) -> None:
    batch.put(ARCHIVE(game_id), ARCHIVE_FORMAT, game, compress=True)
    _schedule_expiry(batch, game_id, game)


async def imported(context: Context, batch: Batch, game_id: str, record: bytes) -> None:
    _schedule_expiry(batch, game_id, ARCHIVE_FORMAT.unpack(record))


def _schedule_expiry(batch: Batch, game_id: str, game: ArchivedGame) -> None:
    if game.expires_at:
        due.schedule(batch, Unarchive(game_id), "2" * 16, game.expires_at, 0)


async def read_many(db: Database, game_ids: Sequence[str], now: int) -> dict[str, ArchivedGame]:
    blobs = await db.call_each([("GET", ARCHIVE(game_id)) for game_id in game_ids])
    games = {
        i: ARCHIVE_FORMAT.unpack(blob) for i, blob in zip(game_ids, blobs, strict=True) if blob
    }
    return {i: game for i, game in games.items() if not game.expires_at or game.expires_at > now}


async def _newest(
    db: Database, key: bytes, before: bytes | None, count: int, *, public_only: bool
) -> list[bytes]:
    """The places of a player's latest games."""
    newest = ("BYLEX", "REV", "LIMIT", 0, count)
    ranges = [
        ("ZRANGE", HISTORY(key.hex()), b"(" + part + (before or b"\xff"), b"[" + part, *newest)
        for part in ([b"p"] if public_only else [b"p", b"x"])
    ]
    found = [entry[1:] for part in await db.call_each(ranges) for entry in part]
    return sorted(found, reverse=True)[:count]


async def page(
    db: Database, key: bytes, cursor: str | None, limit: int, now: int, *, public_only: bool = False
) -> tuple[dict[str, ArchivedGame], str | None]:
    """A player's games by their ids, newest first, and the next page's cursor."""
    before = bytes.fromhex(cursor) if cursor else None
    places = await _newest(db, key, before, limit + 1, public_only=public_only)
    games = await read_many(db, [game_id_at(place) for place in places[:limit]], now)
    return games, places[limit - 1].hex() if len(places) > limit else None


def game_id_at(place: bytes) -> str:
    return place[6:].hex()


async def statistics(db: Database, key: bytes) -> dict[str, int]:
    reply = await db.call("ZRANGE", STATS(key.hex()), 0, -1, "WITHSCORES")
    return {name.decode(): int(float(n)) for name, n in zip(reply[::2], reply[1::2], strict=True)}


async def list_record(db: Database, game_id: str, game: ArchivedGame, now: int) -> None:
    await db.run(_LIST_RECORD, [_records(game.options.origin)], (now, bytes.fromhex(game_id)))


async def unlist_record(db: Database, game_id: str, game: ArchivedGame) -> None:
    await db.call("ZREM", _records(game.options.origin), bytes.fromhex(game_id))


async def records_after(
    db: Database, origin: Origin | None, cursor: int, count: int
) -> list[tuple[str, int]]:
    """For any origin but `imported`, all that are not imported."""
    span = (f"({cursor}", "+inf", "BYSCORE", "LIMIT", 0, count, "WITHSCORES")
    reply = await db.call("ZRANGE", _records(origin), *span)
    return [(game.hex(), int(float(at))) for game, at in zip(reply[::2], reply[1::2], strict=True)]


def _records(origin: Origin | None) -> str:
    """Imported games have a list of their own, since anyone can make thousands in a minute."""
    return RECORDS.in_shard(keys.SHARDS[0], *["imported"] * (origin == "imported"))
