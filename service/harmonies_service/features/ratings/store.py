"""Players in the order of their ratings. The rating itself is a field of the account."""

import asyncio
from collections.abc import Iterable, Sequence
from itertools import chain

from harmonies_engine.ratings import Rating
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import AccountAdded, AccountChanged, AccountClosed
from harmonies_service.accounts.model import Account
from harmonies_service.accounts.principal import owner_of
from harmonies_service.context import Context
from harmonies_service.features.games.events import RatingChange
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import EXPIRY, Job
from harmonies_service.migrations import upgrades
from harmonies_service.settings import Settings
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

LADDER = KeyKind("ladder:KIND", "players by their ratings")
# It has every program, with a provisional rating too. The other ladders are the leaderboard.
PROGRAMS = "programs"
CURSOR_PATTERN = "[0-9]{7}-[a-z0-9-]{8,24}"
LISTED_FOR_MS = 30 * 24 * 60 * 60 * 1000

_COUNT_BEFORE = Script(
    """
local counts = {}
for at = 1, #ARGV do counts[at] = redis.call('ZLEXCOUNT', KEYS[1], '-', '(' .. ARGV[at]) end
return counts
""",
    writes=False,
)


class Rated(Stored, array_like=True):
    """What one game did to one rating."""

    before: Rating
    change: RatingChange


RATED_FORMAT = Format(Rated, upgrades.rated_to_format_2)


class Lapse(Job, frozen=True, tag="lapse"):
    """Takes a player off the leaderboard, unless they have played a rated game since."""

    lane = EXPIRY
    key: str
    rated_at: int


def leaderboard(settings: Settings, *, bots: bool) -> str:
    """Both forms are kept, so that the setting can change at any time."""
    return ("bots" if bots else "people") + "-signed-in" * (settings.ranked_sign_in == "on")


def entry(player_id: str, rating: Rating) -> str:
    """A player's member in a ladder. The best sort first, and one serves as a page's cursor."""
    return f"{5_000_000 - round(rating.value * 10)}-{player_id}"


def player_id_of(member: str) -> str:
    return member.partition("-")[2]


def holding(account: Account) -> list[str]:
    """The ladders in which the account belongs."""
    ladders = [PROGRAMS] * (account.bot and not (account.deleted or account.banned))
    if _is_listed(account):
        kind = "bots" if account.bot else "people"
        ladders += [kind, *[f"{kind}-signed-in"] * bool(account.identities)]
    return ladders


def add(batch: Batch, account: Account, now: int) -> None:
    for ladder in holding(account):
        batch.add("ZADD", _part(account, ladder), 0, entry(account.id, account.rating))
    if _is_listed(account):
        at = (account.rated_at or now) + LISTED_FOR_MS
        due.schedule(batch, _lapse(account), owner_of(account.key), at, now)


def remove(batch: Batch, account: Account) -> None:
    for ladder in holding(account):
        batch.add("ZREM", _part(account, ladder), entry(account.id, account.rating))
    if _is_listed(account):
        due.cancel(batch, _lapse(account), owner_of(account.key))


async def enter(context: Context, added: AccountAdded) -> None:
    add(added.batch, added.account, context.clock.now())


async def move(context: Context, changed: AccountChanged) -> None:
    before, after = changed.before, changed.after
    if (holding(before), before.rating) != (holding(after), after.rating):
        remove(changed.batch, before)
        add(changed.batch, after, context.clock.now())


async def strike_off(context: Context, closed: AccountClosed) -> None:
    remove(closed.batch, closed.account)


async def lapse(context: Context, job: Lapse) -> None:
    async def decide(account: Account | None, batch: Batch) -> None:
        if account and account.rated_at == job.rated_at:
            async with accounts.changing(context, batch, account):
                account.lapsed = True

    await accounts.update(context.db, bytes.fromhex(job.key), decide)


async def best(db: Database, ladders: Iterable[str], after: str | None, count: int) -> list[str]:
    names = _parts(ladders)
    span = (f"({after}" if after else "-", "+", "BYLEX", "LIMIT", 0)
    # Players spread evenly over the shards, so a few from each nearly always make up the page.
    for most in (min(count, 4 + 2 * count // len(names)), count):
        parts = await db.call_each([("ZRANGE", name, *span, most) for name in names])
        page = sorted(chain.from_iterable(parts))[:count]
        # A part that was cut short inside the page may have more that belongs there.
        if not any(len(part) == most and part[-1] in page[: count - 1] for part in parts):
            break
    return [member.decode() for member in page]


async def just_above(db: Database, ladders: Iterable[str], member: str, count: int) -> list[str]:
    """At least the `count` entries before this one, in no order."""
    span = (f"({member}", "-", "BYLEX", "REV", "LIMIT", 0, count)
    parts = await db.call_each([("ZRANGE", name, *span) for name in _parts(ladders)])
    return [found.decode() for found in chain.from_iterable(parts)]


async def count_above(db: Database, ladders: Iterable[str], members: Sequence[str]) -> list[int]:
    parts = [db.run(_COUNT_BEFORE, [name], members) for name in _parts(ladders) if members]
    return list(map(sum, zip(*await asyncio.gather(*parts), strict=True)))


def _is_listed(account: Account) -> bool:
    return account.may_rank and not (account.provisional or account.lapsed)


def _lapse(account: Account) -> Lapse:
    return Lapse(account.key.hex(), account.rated_at)


def _part(account: Account, ladder: str) -> str:
    return LADDER.in_shard(accounts.shard_of(account.key), ladder)


def _parts(ladders: Iterable[str]) -> list[str]:
    return [LADDER.in_shard(shard, ladder) for ladder in ladders for shard in keys.SHARDS]
