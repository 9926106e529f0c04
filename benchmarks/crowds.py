"""A match among 500 waiting tables and among 50,000; lists of 1,000 players and of 100,000."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from itertools import repeat
from random import Random
from statistics import median

from benchmarks import rig
from benchmarks.load import drive, request
from benchmarks.rig import report
from harmonies_engine import Deal
from harmonies_engine.ratings import Rating
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import AccountAdded
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.games.model.game import Options, SeatHolder, Ticket
from harmonies_service.features.games.play import starting
from harmonies_service.features.ratings import store as ladders
from harmonies_service.installed import new_context
from harmonies_service.settings import Settings
from harmonies_service.storage import keys
from harmonies_service.storage.transaction import Batch
from tests.support import moderator
from tests.support.api import OPEN, PLAYER, ok
from tests.support.players import Person

_ROUNDS, _MATCHES_A_ROUND, _SECONDS = 31, 5, 0.2
_DEAL = Deal.from_seed(0)
Works = dict[str, Callable[[], float]]


def run() -> None:
    compare(_matches, 500, 50_000, "tables", "at most twice", 2)
    compare(_pages, 1_000, 100_000, "players", "within 10%", 1.1)
    compare(_own_games, 500, 2_000, "newer games", "linear", 5)


def compare(
    works: Callable[[ExitStack, int], Works],
    few: int,
    many: int,
    of: str,
    target: str,
    most: float,
) -> None:
    with ExitStack() as stack:
        large, small = works(stack, many), works(stack, few)
        for name in small:
            pairs = [(small[name](), large[name]()) for _ in range(_ROUNDS)]
            small_ms, large_ms = map(median, zip(*pairs, strict=True))
            ratio = median(large / small for small, large in pairs)
            baseline = f"with {few:,} {small_ms:.2f} ms, ratio {ratio:.2f}"
            report(f"{name}, {many:,} {of}", f"{large_ms:.2f} ms", baseline, target, ratio <= most)


def _matches(stack: ExitStack, count: int) -> Works:
    """So many tables of each kind. Each has a person, who is there."""
    redis = stack.enter_context(rig.store())
    for rated in (False, True):
        asyncio.run(_commit_all(redis.url, count, lambda c, r, rated=rated: _table(c, r, rated)))
    api = stack.enter_context(rig.product(redis.url, presence_seconds=3600)).api

    def timed(wish: dict[str, object], status: str) -> float:
        times = []
        for _ in range(_MATCHES_A_ROUND):
            token, started = Person(api).token, time.perf_counter()
            game = ok(api.post("/v1/match", {"turn_seconds": 600, **wish}, token))["game"]
            times.append((time.perf_counter() - started) * 1e3)
            assert game["status"] == status
        return median(times)

    return {
        "a match": lambda: timed({}, "playing"),
        "a rated match": lambda: timed({"rated": True}, "playing"),
        "a match that none suits": lambda: timed({"opponents": "bots"}, "waiting"),
    }


def _pages(stack: ExitStack, count: int) -> Works:
    redis = stack.enter_context(rig.store())
    asyncio.run(_commit_all(redis.url, count, _player))
    ours = stack.enter_context(rig.product(redis.url, admin_keys=moderator.ADMIN_KEYS))
    middle = f"/v1/leaderboard?cursor={ladders.entry('0' * 24, Rating())}"
    someone = ok(ours.api.http.get(middle))["players"][0]["id"]
    paths = {
        "the leaderboard's top": "/v1/leaderboard",
        "its middle": middle,
        "the page around a player": f"/v1/leaderboard?around={someone}",
        "a profile with its rank": f"/v1/players/{someone}",
        "a search by name": "/v1/admin/players?q=A",
    }
    return {
        name: lambda path=path: drive(
            ours.url, [repeat(request(path, moderator.KEY))], _SECONDS
        ).ms(50)
        for name, path in paths.items()
    }


def _own_games(stack: ExitStack, count: int) -> Works:
    """A player's one running game lies behind so many others."""
    api = stack.enter_context(rig.product(stack.enter_context(rig.store()).url)).api
    ada = Person(api)
    playing = api.create(PLAYER, token=ada.token)
    for _ in range(count):
        api.create(PLAYER, OPEN, token=ada.token)

    def timed() -> float:
        started = time.perf_counter()
        assert ada.games(status="playing") == [playing.id]
        return (time.perf_counter() - started) * 1e3

    return {"my running games": timed}


async def _commit_all(
    url: str, count: int, make: Callable[[Context, Random], Awaitable[None]]
) -> None:
    context, random = new_context(Settings(redis_url=url)), Random(0)
    for _ in range(count // 50):
        await asyncio.gather(*(make(context, random) for _ in range(50)))
    await context.db.aclose()


async def _table(context: Context, random: Random, rated: bool) -> None:
    game_id = keys.new_id()
    options = Options("A", False, "standard", "public", 600, "bot_turn", False, False, 2, rated)
    waiter = SeatHolder("player", ticket=Ticket(context.clock.now(), random.gauss(1500, 200)))
    batch = Batch(keys.shard_of(game_id))
    seats = [waiter, SeatHolder("open")]
    await starting.start(context, game_id, options, seats, _DEAL, "0" * 16).add_to(batch)
    await batch.commit(context.db)


async def _player(context: Context, random: Random) -> None:
    player_id, rating = keys.new_id(), Rating(round(random.gauss(1500, 200), 1), 60, 40)
    account = Account(
        id=player_id,
        key=bytes.fromhex(player_id),
        name=f"{random.getrandbits(32):x}",
        bot=random.random() < 0.5,
        tokens=[],
        rating=rating,
    )
    batch = Batch(keys.shard_of(player_id))
    accounts.write(batch, account)
    await context.announce(AccountAdded(batch, account))
    await batch.commit(context.db)
