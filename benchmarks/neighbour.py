"""What a bystander notices of one client that takes all that the default limits allow."""

import asyncio
import time
from collections.abc import Callable
from datetime import datetime
from statistics import median

from benchmarks.rig import report
from harmonies_service.accounts.principal import Principal
from harmonies_service.features.games.creating import create_game
from harmonies_service.features.games.wire.requests import NewGame, OpenSeat, PlayerSeat
from harmonies_service.installed import new_context
from harmonies_service.settings import Settings
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok

_EXPERT = {"kind": "bot", "level": "expert"}
_GAMES, _EXPIRING = 300, 20_000


def _clocked(api: Api) -> None:
    for _ in range(_GAMES):
        api.create(PLAYER, *[_EXPERT] * 3, turn_seconds=1)


def _awaited_by_many_players(api: Api) -> None:
    for _ in range(_GAMES):
        api.create(*[_EXPERT] * 3, PLAYER, token=api.player())


def _of_every_lane(api: Api) -> None:
    for _ in range(_GAMES // 3):
        api.create(*[_EXPERT] * 3, PLAYER)
        api.create(*[_EXPERT] * 4)
        ok(api.create(PLAYER, hints=True).post("/hints", {"level": "expert"}, 0), 202)


_LOADS: dict[str, Callable[[Api], None]] = {
    "300 games on a 1 s clock": _clocked,
    "300 games, each of another player": _awaited_by_many_players,
    "replies, hints and bot games": _of_every_lane,
}


def run() -> None:
    for name, load in _LOADS.items():
        with (
            processes.redis_server() as redis,
            processes.server(redis_url=redis.url, trusted_proxies="127.0.0.1") as server,
        ):
            server.await_output("worker ready")
            bystander, greedy = Api(server.url), Api(server.url)
            greedy.http.headers["X-Forwarded-For"] = "198.51.100.7"
            idle = median(_replies(bystander))
            load(greedy)
            time.sleep(3)
            loaded = _replies(bystander)
        figure = f"{median(loaded):.2f} s, at most {max(loaded):.2f}"
        report(
            f"a reply beside {name}",
            figure,
            f"idle {idle:.3f} s",
            "1 s more",
            max(loaded) < idle + 1,
        )
    _mass_expiry()


def _replies(api: Api) -> list[float]:
    seconds = []
    for number in range(30):
        time.sleep(0.03 * (number % 7))  # So that it meets every point of a search.
        started = time.perf_counter()
        table = api.create(EASY, PLAYER)
        assert table.view(1, wait=60, until="my_turn")["turn"]["seat"] == 1
        seconds.append(time.perf_counter() - started)
    return seconds


def _mass_expiry() -> None:
    with processes.redis_server() as redis, processes.server(redis_url=redis.url) as server:
        server.await_output("worker ready")
        api = Api(server.url)
        idle = _clock_and_match(api)
        time.sleep(max(asyncio.run(_tables_that_expire_together(redis.url)) - time.time(), 0))
        started = time.perf_counter()
        loaded = _clock_and_match(api)
        left = len(redis.client.keys("*:game:*"))
        processes.eventually(lambda: redis.client.dbsize() < 1000, 600)
    baseline = f"{left:,} were left after the next two rows"
    report(
        f"erasing {_EXPIRING:,} expired tables", f"{time.perf_counter() - started:.0f} s", baseline
    )
    for name, busy, quiet in zip(
        ("a match", "a 1 s clock and the score"), loaded, idle, strict=True
    ):
        report(
            f"{name}, meanwhile",
            f"{busy:.2f} s",
            f"idle {quiet:.3f} s",
            "1 s more",
            busy < quiet + 1,
        )


async def _tables_that_expire_together(url: str) -> float:
    """Returns the time at which they do."""
    context, then = new_context(Settings(redis_url=url)), time.time() + 40
    setup = NewGame((PlayerSeat(), OpenSeat()), visibility="public")
    for _ in range(_EXPIRING // 50):
        context.clock.set(round((then - context.settings.waiting_ttl - 0.2) * 1000))
        await asyncio.gather(*(create_game(context, Principal(), setup) for _ in range(50)))
    await context.db.aclose()
    return then


def _clock_and_match(api: Api) -> tuple[float, float]:
    started = time.perf_counter()
    matched = ok(api.post("/v1/match"))
    matching = time.perf_counter() - started
    api.delete(f"/v1/games/{matched['game']['id']}", matched["token"])
    table = api.create(PLAYER, PLAYER, turn_seconds=1, on_timeout="resign")
    times = table.await_status("finished")["updated_at"], table.created["game"]["turn"]["deadline"]
    scored, deadline = map(datetime.fromisoformat, times)
    return matching, (scored - deadline).total_seconds()
