"""What effects add to a list of moves, how long a review takes, and what it costs a bot's reply."""

import time
from statistics import median

import msgspec

from benchmarks import games, rig
from benchmarks.load import drive
from benchmarks.rig import report
from harmonies_engine import TakeTokens
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok

_ROUNDS = 5


def run() -> None:
    with rig.store() as redis, rig.product(redis.url) as ours:
        _effects("mid-game", ours, games.mid_games(ours.api))
        _effects("with a full hand", ours, _with_full_hands(ours.api))
    with processes.redis_server() as redis, processes.server(redis_url=redis.url) as server:
        server.await_output("worker ready")
        _reviews(Api(server.url))


def _with_full_hands(api: Api) -> list[games.Table]:
    """The longest lists: each colour of three can go on most cells."""
    tables = []
    for seed in range(4):
        moves = [move for _, move in games.played(seed)]
        for count in (n for n, move in enumerate(moves, 1) if isinstance(move, TakeTokens)):
            opening = msgspec.to_builtins(moves[:count])
            tables.append(api.create(PLAYER, PLAYER, seed=seed, moves=opening))
    return tables


def _effects(when: str, ours: rig.Product, tables: list[games.Table]) -> None:
    routes = ("/legal-moves", "/legal-moves?effects=true")
    rounds = [
        [drive(ours.url, games.reads(tables, route), 1).rate for route in routes]
        for _ in range(_ROUNDS)
    ]
    plain, full = map(median, zip(*rounds, strict=True))
    cost = median(a / b for a, b in rounds)
    baseline = f"without {plain:,.0f}/s, costs {cost:.2f} times"
    report(f"moves with effects, {when}", f"{full:,.0f}/s", baseline, "3 times", cost <= 3)


def _reviews(api: Api) -> None:
    tables = [games.create(api, number, 1) for number in range(_ROUNDS + 1)]
    idle, seconds, turns = [_reply_ms(api) for _ in range(20)], [], 0
    for table in tables[1:]:
        table.await_status("finished")
        started = time.perf_counter()
        ok(table.post("/review"), 202)
        turns += len(ok(table.get("/review", wait=60))["turns"])
        seconds.append(time.perf_counter() - started)
    search = sum(seconds) / turns * 1000
    figure = f"{median(seconds):.1f} s, at most {max(seconds):.1f}"
    report("a review", figure, f"{search:.0f} ms a turn", "under 10 s", max(seconds) < 10)

    ok(tables[0].post("/review"), 202)
    during = []
    while ok(tables[0].get("/review"))["status"] == "pending":
        during.append(_reply_ms(api))
        time.sleep(0.1)
    figure = f"{median(during):.0f} ms, at most {max(during):.0f}"
    met = max(during) - max(idle) < 2 * search  # Searches vary, and two would take longer.
    report("a bot's reply during one", figure, f"idle {median(idle):.0f} ms", "one search", met)


def _reply_ms(api: Api) -> float:
    started = time.perf_counter()
    api.create(EASY, PLAYER).view(1, until="my_turn", wait=60)
    return (time.perf_counter() - started) * 1000
