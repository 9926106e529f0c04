"""The same application on Uvicorn, as shipped, and on Granian."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import psutil

from benchmarks import games, rig, streams
from benchmarks.load import drive
from benchmarks.rig import report
from benchmarks.throughput import ROUNDS, SECONDS
from tests.support import processes
from tests.support.api import Api


def run() -> None:
    with rig.store() as redis, rig.product(redis.url) as uvicorn, _granian(redis.url) as granian:
        both = (uvicorn, granian)
        # Streams first, before load has left freed memory for them to reuse.
        ours, theirs = (streams.measure(redis, server, 4) for server in both)
        _compare("a move reaches its streams", ours.ms, theirs.ms, "{:.2f} ms")
        _compare("an idle stream", ours.bytes_each / 1e3, theirs.bytes_each / 1e3, "{:.1f} KB")
        tables = games.mid_games(uvicorn.api)
        works = {
            "GET a game": lambda: games.reads(tables),
            "POST a move": lambda: games.moves(uvicorn.api, 3),
        }
        for name, scripts in works.items():
            rounds = [[drive(s.url, scripts(), SECONDS).rate for s in both] for _ in range(ROUNDS)]
            _compare(name, *map(median, zip(*rounds, strict=True)), "{:,.0f}/s")
        _compare("memory", *(s.process.memory_info().rss / 1e6 for s in both), "{:.0f} MB")


def _compare(what: str, uvicorn: float, granian: float, form: str) -> None:
    baseline = f"Granian {form.format(granian)}, ratio {uvicorn / granian:.2f}"
    report(f"{what}, on Uvicorn", form.format(uvicorn), baseline)


@contextmanager
def _granian(redis_url: str) -> Iterator[rig.Product]:
    port = processes.free_port()
    command = [sys.executable, "-m", "granian", "--interface", "asgi", "--no-ws"]
    command += [
        "--port",
        port,
        "--loop",
        "uvloop",
        "--backpressure",
        10_000,
        "benchmarks.granian_app:app",
    ]
    env = processes.environment(redis_url=redis_url, **rig.UNREACHABLE_RATES)
    with processes.Process(command, env) as process:
        worker = int(process.await_output(r"(?s)PID: (\d+)(?!.*PID).*Started worker")[1])
        rig.pin(worker, rig.SERVER_CORE)
        url = f"http://127.0.0.1:{port}"
        yield rig.Product(url, Api(url), psutil.Process(worker))
