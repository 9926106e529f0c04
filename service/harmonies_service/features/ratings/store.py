"""Players in the order of their ratings. The rating itself is a field of the account."""

from collections.abc import Iterable
from itertools import chain
from typing import Literal

from harmonies_engine.ratings import Rating
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import AccountAdded, AccountClosed
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

# The first two are the leaderboard. The last has every program, with a provisional rating too.
Ladder = Literal["people", "bots", "programs"]
LADDER = KeyKind("ladder:KIND", "players by their ratings")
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


def add(batch: Batch, account: Account) -> None:
    for key in _holding(account):
        batch.add("ZADD", key, 0, entry(account.id, account.rating))


def remove(batch: Batch, account: Account) -> None:
    for key in _holding(account):
        batch.add("ZREM", key, entry(account.id, account.rating))


async def enter(context: Context, added: AccountAdded) -> None:
    add(added.batch, added.account)


async def strike_off(context: Context, closed: AccountClosed) -> None:
    remove(closed.batch, closed.account)


async def best(db: Database, ladders: Iterable[Ladder], after: str | None, count: int) -> list[str]:
    names = [LADDER.in_shard(shard, ladder) for ladder in ladders for shard in keys.SHARDS]
    span = (f"({after}" if after else "-", "+", "BYLEX", "LIMIT", 0)
    # Players spread evenly over the shards, so a few from each nearly always make up the page.
    for most in (min(count, 4 + 2 * count // len(names)), count):
        parts = await db.call_each([("ZRANGE", name, *span, most) for name in names])
        page = sorted(chain.from_iterable(parts))[:count]
        # A part that was cut short inside the page may have more that belongs there.
        if not any(len(part) == most and part[-1] in page[: count - 1] for part in parts):
            break
    return [member.decode() for member in page]


def _holding(account: Account) -> list[str]:
    ladders = ["programs"] * account.bot
    if not account.provisional:
        ladders.append("bots" if account.bot else "people")
    shard = accounts.shard_of(account.key)
    return [LADDER.in_shard(shard, ladder) for ladder in ladders if not account.deleted]
