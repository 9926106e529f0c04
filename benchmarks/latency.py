"""The engine's speed, and how soon the server starts, a bot replies and a clock fires."""

import json
import sys
import tempfile
import time
import timeit
from datetime import datetime
from statistics import mean, median, quantiles

import msgspec

from benchmarks import games
from benchmarks.rig import report
from harmonies_bot import choose_turn
from harmonies_engine import Deal, Game, Move
from tests.support import processes
from tests.support.api import MEDIUM, PLAYER, Api, ok


def run() -> None:
    _engine()
    with tempfile.TemporaryDirectory() as data_dir:
        _start(data_dir)
        with processes.server(data_dir=data_dir) as server:
            server.await_output("worker ready")
            _bot_reply(Api(server.url))
            _clocks(Api(server.url))


def _engine() -> None:
    steps: list[tuple[Game, Move]] = []
    for seed in range(games.SEEDS):
        first, last = games.opening(seed, 0.3), games.opening(seed, 0.7)
        game = Game.new(Deal.from_seed(seed)).play(first)
        for move in last[len(first) :]:
            steps.append((game, move))
            game = game.apply(move)
    texts = [msgspec.json.encode(game.position) for game, _ in steps]
    works = (
        lambda: all(game.legal_moves() and game.apply(move) for game, move in steps),
        lambda: all(json.loads(text) for text in texts),
    )
    # In turn, so that a change in the machine's speed strikes both.
    rounds = [[timeit.timeit(work, number=1) for work in works] for _ in range(21)]
    ours, parsing = (median(times) / len(steps) * 1e6 for times in zip(*rounds, strict=True))
    baseline = f"json.loads of the position {parsing:.1f} µs, ratio {ours / parsing:.2f}"
    report("legal moves and one applied", f"{ours:.1f} µs", baseline, "under 50 µs", ours < 50)


def _start(data_dir: str) -> None:
    ours, bare = [], []
    for _ in range(5):
        started = time.perf_counter()
        with processes.server(data_dir=data_dir):
            ours.append(time.perf_counter() - started)
        started = time.perf_counter()
        processes.Process([sys.executable, "-c", "import litestar"]).popen.wait()
        bare.append(time.perf_counter() - started)
    seconds, baseline = median(ours), f"importing Litestar {median(bare):.2f} s"
    report("harmonies serve is ready", f"{seconds:.2f} s", baseline, "under 3 s", seconds < 3)


def _bot_reply(api: Api) -> None:
    """From sending `end_turn` until the bot's turn is seen, with every write synced to disk."""
    replies, searches = [], []
    for seed in range(10):
        table, game = api.create(PLAYER, MEDIUM, seed=seed), Game.new(Deal.from_seed(seed))
        while not game.position.over:
            *placing, ending = turn = choose_turn(game.position, "medium")
            ok(table.move(0, *msgspec.to_builtins(placing)))
            time.sleep(0.03)  # Lets the worker fall idle.
            started = time.perf_counter()
            version = ok(table.move(0, msgspec.to_builtins(ending)))["version"]
            table.view(0, wait=60, after=version)
            replies.append((time.perf_counter() - started) * 1e3)
            game, started = game.play(turn), time.perf_counter()
            turn = choose_turn(game.position, "medium")
            searches.append((time.perf_counter() - started) * 1e3)
            game = game.play(turn)
    p99 = quantiles(replies, n=100, method="inclusive")[98]
    figure = f"{median(replies):.1f} ms, p99 {p99:.1f}"
    baseline = f"its search alone {mean(searches):.1f} ms"
    report("a medium bot's reply", figure, baseline, "under 100 ms", p99 < 100)


def _clocks(api: Api) -> None:
    for what, busy in [("idle", 0), ("busy with expert games", 2)]:
        for _ in range(busy):
            api.create(*[{"kind": "bot", "level": "expert"}] * 4)
        tables = []
        for _ in range(50):
            tables.append(api.create(PLAYER, PLAYER, turn_seconds=1, on_timeout="resign"))
            time.sleep(0.02)
        time.sleep(2)  # No request prompts them.
        late = []
        for table in tables:
            table.await_status("finished")
            times = table.events(after=2)[0]["at"], table.created["game"]["turn"]["deadline"]
            fired, deadline = map(datetime.fromisoformat, times)
            late.append((fired - deadline).total_seconds() * 1e3)
        figure = f"{median(late):.0f} ms, at most {max(late):.0f}"
        report(f"a clock's delay, worker {what}", figure, "", "under 1 s", max(late) < 1000)
