"""The same work with 10,000 and with 100,000 games stored."""

import asyncio
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import repeat
from statistics import median

from benchmarks import games, rig
from benchmarks.load import drive, request
from benchmarks.rig import report
from harmonies_engine import Deal
from harmonies_service.accounts.principal import Principal
from harmonies_service.features.games.creating import create_game
from harmonies_service.features.games.wire.requests import NewGame, OpenSeat, PlayerSeat
from harmonies_service.installed import new_context
from harmonies_service.jobs import fair_share
from harmonies_service.jobs.kinds import LANES
from harmonies_service.settings import Settings

_ROUNDS, _SECONDS = 15, 0.2


def run() -> None:
    with ExitStack() as stack:
        small, large = (_works(stack, count) for count in (10_000, 100_000))
        for name in small:
            pairs = [(small[name](), large[name]()) for _ in range(_ROUNDS)]
            few, many = map(median, zip(*pairs, strict=True))
            ratio = median(many / few for few, many in pairs)
            baseline = f"with 10,000 {few:.3f} ms, ratio {ratio:.2f}"
            report(f"{name}, 100,000 games", f"{many:.3f} ms", baseline, "within 10%", ratio < 1.1)


def _works(stack: ExitStack, count: int) -> dict[str, Callable[[], float]]:
    """Functions that each measure a median latency, one request at a time."""
    redis = stack.enter_context(rig.store())
    asyncio.run(_fill(redis.url, count))
    ours = stack.enter_context(rig.product(redis.url))
    scripts = {
        "GET a game": games.reads(games.mid_games(ours.api))[0],
        "POST a move": (move for script in games.moves(ours.api, 5) for move in script),
        "a page of the lobby": repeat(request("/v1/games?status=waiting")),
    }
    works: dict[str, Callable[[], float]] = {
        name: partial(lambda script: drive(ours.url, [script], _SECONDS).ms(50), script)
        for name, script in scripts.items()
    }
    return works | {"a dispatcher's look": lambda: asyncio.run(_dispatcher_ms(redis.url))}


async def _fill(url: str, count: int) -> None:
    """Public games: half wait for a player, and half are in play with a clock running."""
    context, deal = new_context(Settings(redis_url=url)), Deal.from_seed(0)
    setups = [
        NewGame((PlayerSeat(), other), visibility="public", deal=deal, turn_seconds=86_400)
        for other in (OpenSeat(), PlayerSeat())
    ]
    for _ in range(count // 50):
        await asyncio.gather(*(create_game(context, Principal(), s) for s in setups * 25))
    await context.db.aclose()


async def _dispatcher_ms(url: str) -> float:
    context, times = new_context(Settings(redis_url=url)), []
    for _ in range(100):
        started = time.perf_counter()
        await fair_share.peek(context, {lane: fair_share.Turns() for lane in LANES.values()})
        times.append((time.perf_counter() - started) * 1e3)
    await context.db.aclose()
    return median(times)
