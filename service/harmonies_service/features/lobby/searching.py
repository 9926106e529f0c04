"""Which waiting table suits a caller who wants to be matched."""

from collections.abc import Collection
from itertools import compress

from msgspec import Struct

from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.games.model.game import MATCH, Opponents, StoredGame
from harmonies_service.features.games.storage import indexes, store
from harmonies_service.features.lobby import company, pools
from harmonies_service.features.lobby.pools import Pool, Terms
from harmonies_service.storage import keys
from harmonies_service.storage.errors import Unreadable

# Two ratings are near if they differ by less than this, plus the caller's deviation, plus so much
# for each second that either has waited.
_NEAR, _WIDER_A_SECOND = 100, 10
_READ_AT_ONCE, _MOST_PASSED_OVER = 4, 64


class Seeker(Struct, frozen=True):
    """A caller, and what they asked for."""

    terms: Terms
    wants: Opponents
    account: Account | None

    @property
    def is_one_of(self) -> Opponents:
        return "bots" if self.account and self.account.bot else "people"

    @property
    def score(self) -> float:
        return self.account.rating.value if self.account and self.terms.rated else 0

    def pools(self) -> list[Pool]:
        seated: list[Opponents] = ["people", "bots", "any"] if self.wants == "any" else [self.wants]
        wanted: list[Opponents] = ["any"]
        # Nobody could take a third seat between one who wants people and one who wants programs.
        if self.terms.players == 2 or self.wants in ("any", self.is_one_of):
            wanted.append(self.is_one_of)
        return [Pool(self.terms, s, w) for s in seated for w in wanted]

    def sits_at(self, game: StoredGame) -> bool:
        """Whether the player has a seat here, and asked for the same company then."""
        key = self.account and self.account.key
        return any(key and s.player == key and s.ticket.wants == self.wants for s in game.seats)

    def is_near(self, distance: float, waited_ms: int) -> bool:
        if not (self.account and self.terms.rated):
            return True
        return (
            distance <= _NEAR + self.account.rating.deviation + _WIDER_A_SECOND * waited_ms / 1000
        )


async def shards_to_search(context: Context, seeker: Seeker) -> list[str]:
    """Those that have a table for the seeker, or the seeker's own. Few tables wait, as a rule."""
    sets: list[indexes.Index] = [(pools.POOL, str(pool)) for pool in seeker.pools()]
    if seeker.account:
        sets.append(pools.seeking(seeker.account.key, seeker.terms))
    found = await context.db.call_each(
        [("EXISTS", *(kind.in_shard(shard, name) for kind, name in sets)) for shard in keys.SHARDS]
    )
    return list(compress(keys.SHARDS, found))


async def own_table(context: Context, seeker: Seeker, shards: list[str]) -> StoredGame | None:
    """The table at which this player already waits for the same."""
    if not (account := seeker.account):
        return None
    kind, name = pools.seeking(account.key, seeker.terms)
    parts = await context.db.call_each(
        [("ZRANGE", kind.in_shard(s, name), -20, -1) for s in shards]
    )
    entries = sorted(entry.decode() for part in parts for entry in part)[-20:]
    for game in await store.read_listed(context.db, entries):
        if (
            seeker.sits_at(game)
            and game.status == "waiting"
            and game.expires_at > context.clock.now()
        ):
            return game
    return None


async def best_table(
    context: Context,
    seeker: Seeker,
    shards: list[str],
    passed_over: Collection[str],
    waited_ms: int = 0,
) -> str | None:
    """The oldest that suits or, if rated, the nearest."""
    passed, now = set(passed_over), context.clock.now()
    while len(passed) < len(passed_over) + _MOST_PASSED_OVER:
        count = len(passed) + _READ_AT_ONCE
        found = await pools.nearest(
            context, seeker.terms, seeker.pools(), shards, seeker.score, count
        )
        near = [
            each.game_id
            for each in found
            if each.game_id not in passed
            and seeker.is_near(each.distance, max(now - each.created_at, waited_ms))
        ][:_READ_AT_ONCE]
        if not near:
            break
        for game in await store.read_many(context.db, near):
            if await suits(context, seeker, game, waited_ms):
                return game.id
        passed.update(near)
    return None


async def suits(context: Context, seeker: Seeker, game: StoredGame, waited_ms: int = 0) -> bool:
    try:
        return await seats_to_clear(context, seeker, game, waited_ms) is not None
    except Unreadable:  # One damaged account must not stop everyone's matching.
        return False


async def seats_to_clear(
    context: Context, seeker: Seeker, game: StoredGame, waited_ms: int = 0
) -> list[int] | None:
    """None unless the seeker may sit here, and would find someone there.

    At a table that matching opened, those who have gone lose their seats to the newcomer.
    """
    now, account = context.clock.now(), seeker.account
    waited_ms = max(now - game.created_at, waited_ms)
    if (
        game.expires_at <= now
        or pools.pool_of(game) not in seeker.pools()
        or not seeker.is_near(abs(pools.score_of(game) - seeker.score), waited_ms)
        or (account and any(holder.player == account.key for holder in game.seats))
    ):
        return None
    there = await company.at(context, game)
    if there.deserted or there.shuns(account) or (there.gone and game.source != MATCH):
        return None
    return there.gone
