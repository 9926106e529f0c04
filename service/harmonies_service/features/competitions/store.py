"""Competitions in Redis. All of one lies in the shard of its id, which is its organizer's too."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from harmonies_service.context import Context
from harmonies_service.features.competitions.model import (
    COMPETITION_FORMAT,
    ENTRANT_FORMAT,
    NEWS_FORMAT,
    PAIRING_FORMAT,
    Bulletin,
    Entrant,
    NewsType,
    Pairing,
    Stage,
    StoredCompetition,
)
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import OUTBOX, Job
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import keys, merged
from harmonies_service.storage.database import Database
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.receipts import Receipt
from harmonies_service.storage.transaction import Batch, transact

_Value = TypeVar("_Value")

COMPETITION = KeyKind("competition:ID", "a competition's rules and state")
ENTRANTS = KeyKind("entrants:ID", "a competition's entrants")
STANDINGS = KeyKind("standings:ID", "a competition's entrants in order")
PAIRINGS = KeyKind("pairings:ID", "a competition's games, with their results")
FIXTURES = KeyKind("fixtures:ID", "a competition's games in order")
UNDECIDED = KeyKind("undecided:ID", "a competition's games that have no result yet")
NEWS = KeyKind("news:ID", "a competition's events, as a stream")
LISTED = KeyKind("competitions:STATUS", "public competitions")
ENTERED = KeyKind("entered:PLAYER", "the competitions that a player has entered or organized")
ORGANIZES = KeyKind("organizes:PLAYER", "a player's own competitions that are not over")

NEWS_KEPT_MS, NEWS_KEPT = 7 * 24 * 60 * 60 * 1000, 20_000


class CompetitionJob(Job, frozen=True):
    """`cause` only sets the job apart from one that is running, and may have missed a change."""

    lane = OUTBOX
    competition_id: str
    cause: str


class Advance(CompetitionJob, frozen=True, tag="advance_competition"):
    """Starts, pairs, closes or finishes the competition, if that is due."""


class Settle(CompetitionJob, frozen=True, tag="settle_pairing"):
    """Makes one game agree with its pairing."""

    game_id: str


class Sweep(CompetitionJob, frozen=True, tag="sweep_pairings"):
    """As Settle, for all undecided games of a round, from above this id."""

    round: int
    after: str = ""


def schedule(context: Context, batch: Batch, c: StoredCompetition, job: CompetitionJob) -> None:
    due.schedule(batch, job, c.owner, now := context.clock.now(), now)


async def read(db: Database, competition_id: str) -> StoredCompetition | None:
    return await db.read(COMPETITION(competition_id), COMPETITION_FORMAT)


async def require(db: Database, competition_id: str) -> StoredCompetition:
    return _found(await read(db, competition_id))


def _found(c: StoredCompetition | None) -> StoredCompetition:
    if c is None:
        raise Refusal(Code.NOT_FOUND, "No competition has this id.")
    return c


async def update(
    db: Database,
    competition_id: str,
    decide: Callable[[StoredCompetition, Batch], Awaitable[_Value]],
    receipt: Receipt[_Value] | None = None,
) -> _Value:
    """`transact` on a competition. Joining and results leave its record alone, so few race."""

    async def load_and_decide(batch: Batch) -> _Value:
        c = await batch.load(db, COMPETITION(competition_id), COMPETITION_FORMAT)
        return await decide(_found(c), batch)

    return await transact(db, keys.shard_of(competition_id), load_and_decide, receipt)


def write(batch: Batch, c: StoredCompetition) -> None:
    batch.put(COMPETITION(c.id), COMPETITION_FORMAT, c)


def entry(c: StoredCompetition) -> str:
    """Its member in a list of competitions."""
    return merged.entry(c.created_at, c.id)


def index(batch: Batch, c: StoredCompetition) -> None:
    for name in ("all", c.status) if c.listed else ():
        batch.add("ZADD", LISTED.in_shard(batch.shard, name), 0, entry(c))
    if c.organizer:
        batch.add("ZADD", ENTERED(c.organizer.hex()), 0, entry(c))
    if c.organizer and not c.over:
        batch.add("ZADD", ORGANIZES(c.organizer.hex()), 0, c.id)


def unindex(batch: Batch, c: StoredCompetition) -> None:
    for name in ("all", c.status):
        batch.add("ZREM", LISTED.in_shard(batch.shard, name), entry(c))
    if c.organizer:
        batch.add("ZREM", ORGANIZES(c.organizer.hex()), c.id)


def move_to(batch: Batch, c: StoredCompetition, status: Stage) -> None:
    unindex(batch, c)
    c.status = status
    index(batch, c)
    write(batch, c)


async def entered(db: Database, key: bytes, before: str | None, count: int) -> list[str]:
    """The entries of a player's competitions, newest first. They may have left some since."""
    span = (f"({before}" if before else "+", "-", "BYLEX", "REV", "LIMIT", 0, count)
    return [member.decode() for member in await db.call("ZRANGE", ENTERED(key.hex()), *span)]


async def entrants(db: Database, c: StoredCompetition, slots: Sequence[str]) -> dict[str, Entrant]:
    records = await db.call("HMGET", ENTRANTS(c.id), *slots) if slots else ()
    return {e.slot: e for e in map(ENTRANT_FORMAT.unpack, filter(None, records))}


async def count_players(db: Database, c: StoredCompetition) -> int:
    """Those in the standings."""
    return int(await db.call("ZCARD", STANDINGS(c.id)))


async def all_entrants(db: Database, c: StoredCompetition) -> list[Entrant]:
    return list(map(ENTRANT_FORMAT.unpack, await db.call("HVALS", ENTRANTS(c.id))))


async def pairings(db: Database, c: StoredCompetition, game_ids: Sequence[str]) -> list[Pairing]:
    records = await db.call("HMGET", PAIRINGS(c.id), *game_ids) if game_ids else ()
    return [PAIRING_FORMAT.unpack(record) for record in records if record]


async def load_pairing(
    db: Database, batch: Batch, c: StoredCompetition, game_id: str
) -> Pairing | None:
    record = await db.call("HGET", PAIRINGS(c.id), game_id)
    batch.check(record or b"", "HGET", PAIRINGS(c.id), game_id)
    return None if record is None else PAIRING_FORMAT.unpack(record)


def add_pairing(batch: Batch, c: StoredCompetition, pairing: Pairing, place: int) -> None:
    """`place` sorts it within its round."""
    write_pairing(batch, c, pairing)
    member = f"{pairing.round:04x}-{merged.entry(place, pairing.game_id)}"
    batch.add("ZADD", FIXTURES(c.id), 0, member)
    batch.add("ZADD", UNDECIDED(c.id), 0, pairing.game_id)


def write_pairing(batch: Batch, c: StoredCompetition, pairing: Pairing) -> None:
    batch.add("HSET", PAIRINGS(c.id), pairing.game_id, PAIRING_FORMAT.pack(pairing))
    if pairing.verdict:
        batch.add("ZREM", UNDECIDED(c.id), pairing.game_id)


async def undecided(
    db: Database, c: StoredCompetition, after: str = "", most: int = -1
) -> list[str]:
    span = (f"({after}", "+", "BYLEX", "LIMIT", 0, most)
    return [game_id.decode() for game_id in await db.call("ZRANGE", UNDECIDED(c.id), *span)]


def tell(
    context: Context,
    batch: Batch,
    c: StoredCompetition,
    kind: NewsType,
    pairing: Pairing | None = None,
    slot: str | None = None,
) -> None:
    number, game_id = (pairing.round, pairing.game_id) if pairing else (c.round or None, None)
    news = NEWS_FORMAT.pack(Bulletin(context.clock.now(), kind, number, game_id, slot))
    batch.add("XADD", NEWS(c.id), "MAXLEN", "~", NEWS_KEPT, "*", "e", news)
    # A week after the last news, but not in the middle of a long wait for the close.
    until = max(context.clock.now(), c.closes_at or 0) + NEWS_KEPT_MS
    batch.add("PEXPIREAT", NEWS(c.id), until + (c.options.turn_seconds or 0) * 1000)
    batch.wake(channel(c.id))


def channel(competition_id: str) -> str:
    return keys.channel("competition", competition_id)
