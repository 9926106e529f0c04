"""Players in the order of their ratings. The rating itself is a field of the account."""

from collections.abc import Iterable
from itertools import chain
from typing import Literal

from harmonies_engine.ratings import Rating
from harmonies_service.storage import accounts, keys
from harmonies_service.storage.batch import Batch
from harmonies_service.storage.database import Database
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.records import Format, Stored

# The first two are the leaderboard. The last has every program, with a provisional rating too.
Ladder = Literal["people", "bots", "programs"]
LADDER = KeyKind("ladder:KIND", "players by their ratings", backup=None)
CURSOR_PATTERN = "[0-9]{7}-[a-z0-9-]{8,24}"


class Rated(Stored, array_like=True):
    """What one game did to one rating."""

    before: Rating
    change: float


RATED_FORMAT = Format(Rated)


def entry(player_id: str, rating: Rating) -> str:
    """A player's member in a ladder. The best sort first, and one serves as a page's cursor."""
    return f"{5_000_000 - round(rating.value * 10)}-{player_id}"


def player_id_of(member: str) -> str:
    return member.partition("-")[2]


def add(batch: Batch, account: accounts.Account) -> None:
    for key in _holding(account):
        batch.add("ZADD", key, 0, entry(account.id, account.rating))


def remove(batch: Batch, account: accounts.Account) -> None:
    for key in _holding(account):
        batch.add("ZREM", key, entry(account.id, account.rating))


async def best(db: Database, ladders: Iterable[Ladder], after: str | None, count: int) -> list[str]:
    span = (f"({after}" if after else "-", "+", "BYLEX", "LIMIT", 0, count)
    parts = await db.call_each(
        [("ZRANGE", LADDER.in_shard(s, ladder), *span) for ladder in ladders for s in keys.SHARDS]
    )
    return [member.decode() for member in sorted(chain.from_iterable(parts))[:count]]


def _holding(account: accounts.Account) -> list[str]:
    ladders = ["programs"] * account.bot
    if not account.rating.provisional:
        ladders.append("bots" if account.bot else "people")
    shard = accounts.shard_of(account.key)
    return [LADDER.in_shard(shard, ladder) for ladder in ladders if not account.deleted]


accounts.on_import.append(add)
