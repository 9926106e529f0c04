"""The waiting tables that matching may fill, in one pool for each kind of table.

A pool is two sorted sets in each shard. One orders its tables by age or, if they are rated, by
rating. The other says when someone was last there, so that deserted tables can be dropped unread.
"""

import asyncio
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from harmonies_engine import SideName
from harmonies_service.context import Context
from harmonies_service.features.games.events import GameChanged
from harmonies_service.features.games.model.game import (
    LONG_CLOCK_SECONDS,
    USUAL_MAX_TIMEOUTS,
    Opponents,
    StoredGame,
)
from harmonies_service.features.games.storage import indexes
from harmonies_service.storage import keys
from harmonies_service.storage.database import Script
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

POOL = KeyKind("pool:KIND", "waiting games that matching may fill")
POOL_SEEN = KeyKind("pool-seen:KIND", "when someone was last at a pool's games")
HERE = KeyKind("here:GAME:SEAT", "that someone still waits in a seat")
SEEKING = KeyKind("seeking:PLAYER:KIND", "the games of a pool at which a player waits")

# KEYS: pairs of a pool's sets. ARGV: the time of the last visit that is too old, a score, a count.
# Gives members and scores from both sides of that score.
_NEAREST = Script("""
local found, few = {}, {'WITHSCORES', 'LIMIT', 0, ARGV[3]}
for pool = 1, #KEYS, 2 do
    if redis.call('EXISTS', KEYS[pool]) == 1 then
        repeat
            local old = redis.call('ZRANGEBYSCORE', KEYS[pool + 1], 0, ARGV[1], 'LIMIT', 0, 1000)
            if #old > 0 then
                for key = pool, pool + 1 do redis.call('ZREM', KEYS[key], unpack(old)) end
            end
        until #old < 1000
        found[#found + 1] = redis.call('ZRANGEBYSCORE', KEYS[pool], ARGV[2], '+inf', unpack(few))
        found[#found + 1] = redis.call('ZREVRANGEBYSCORE', KEYS[pool], ARGV[2], '-inf', unpack(few))
    end
end
return found
""")


class Terms(NamedTuple):
    """All that a caller can ask of a table, but for who sits at it."""

    players: int
    side: SideName
    spirits: bool
    turn_seconds: int | None
    rated: bool

    def __str__(self) -> str:
        return (
            f"{self.players}:{self.side}:{self.spirits:d}:{self.turn_seconds or 0}:{self.rated:d}"
        )

    @property
    def long_clock(self) -> bool:
        """Then nobody need be there when the game starts."""
        return (self.turn_seconds or 0) >= LONG_CLOCK_SECONDS


class Pool(NamedTuple):
    terms: Terms
    seated: Opponents  # `any` is both people and programs
    wanted: Opponents

    def __str__(self) -> str:
        return f"{self.terms}:{self.seated}:{self.wanted}"


class Candidate(NamedTuple):
    distance: float  # from the score that was asked for
    created_at: int
    game_id: str


def terms_of(game: StoredGame) -> Terms:
    options = game.options
    return Terms(
        len(game.seats), options.side, options.spirits, options.turn_seconds, options.rated
    )


def pool_of(game: StoredGame | None) -> Pool | None:
    """None unless the table has nothing that a matched player did not ask for."""
    if game is None or game.status != "waiting":
        return None
    options, seated = game.options, [s for s in game.seats if s.kind == "player"]
    harsh_clock = options.turn_seconds and (
        options.on_timeout == "resign" or options.max_timeouts not in (None, USUAL_MAX_TIMEOUTS)
    )
    if (
        not game.is_public
        or options.mountain_scoring != "standard"
        or options.is_practice
        or options.hints
        or harsh_clock
        or not seated
        or any(s.kind == "bot" or (s.kind == "open" and s.player) for s in game.seats)
    ):
        return None
    kinds = {holder.is_one_of for holder in seated}
    wanted = next(
        (s.ticket.wants for s in seated if s.ticket.wants != "any"), seated[0].ticket.wants
    )
    return Pool(terms_of(game), kinds.pop() if len(kinds) == 1 else "any", wanted)


def score_of(game: StoredGame) -> float:
    ratings = [s.ticket.rating for s in game.seats if s.ticket.rating is not None]
    return fmean(ratings) if game.options.rated and ratings else game.created_at


def add(batch: Batch, game: StoredGame, pool: Pool, seen_at: int) -> None:
    """Put the game in its pool, or keep it there."""
    member, seen_at = indexes.entry(game), game.expires_at if pool.terms.long_clock else seen_at
    batch.add("ZADD", POOL.in_shard(batch.shard, pool), score_of(game), member)
    batch.add("ZADD", POOL_SEEN.in_shard(batch.shard, pool), seen_at, member)
    for key in _seekers(game, pool):
        batch.add("ZADD", key, 0, member)


async def update(context: Context, changed: GameChanged) -> None:
    batch, before, after = changed.batch, changed.before, changed.after
    if before and (pool := pool_of(before)):
        sets = [kind.in_shard(batch.shard, pool) for kind in (POOL, POOL_SEEN)]
        for key in sets + _seekers(before, pool):
            batch.add("ZREM", key, indexes.entry(before))
        if not pool_of(after):
            for seat in range(len(before.seats)):
                batch.add("DEL", HERE(before.id, seat))
    if after and (pool := pool_of(after)):
        add(batch, after, pool, after.updated_at)


def seeking(player: bytes, terms: Terms) -> indexes.Index:
    return SEEKING, f"{player.hex()}:{terms}"


async def nearest(
    context: Context,
    terms: Terms,
    pools: Iterable[Pool],
    shards: list[str],
    score: float,
    count: int,
) -> list[Candidate]:
    """At least the `count` tables nearest to the score, nearest first. 0 gives the oldest."""
    settings, too_old = context.settings, context.clock.now()
    if not terms.long_clock:
        too_old -= round(min(settings.presence_seconds, settings.waiting_ttl) * 1000)
    sets = [(kind, pool) for pool in pools for kind in (POOL, POOL_SEEN)]
    answers = await asyncio.gather(
        *(
            context.db.run(
                _NEAREST, [k.in_shard(s, pool) for k, pool in sets], (too_old, score, count)
            )
            for s in shards
        )
    )
    found = {
        member.decode(): abs(float(its_score) - score)
        for parts in answers
        for part in parts
        for member, its_score in zip(part[::2], part[1::2], strict=True)
    }
    return sorted(Candidate(d, indexes.time_of(m), indexes.game_id_of(m)) for m, d in found.items())


def _seekers(game: StoredGame, pool: Pool) -> list[str]:
    players = [holder.player for holder in game.seats if holder.player]
    return [SEEKING.in_shard(keys.shard_of(game.id), seeking(p, pool.terms)[1]) for p in players]
