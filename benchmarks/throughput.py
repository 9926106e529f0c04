"""Requests a second beside the floor, round trips, and latency at half load."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import repeat
from statistics import median
from typing import Any

from benchmarks import games, rig
from benchmarks.load import CONNECTIONS, Run, drive, request
from benchmarks.plot import plot_rates
from benchmarks.rig import report
from harmonies_service.features.games.storage.store import MOST_CACHED

ROUNDS, SECONDS = 7, 1
GAMES_EACH = 3
_TURNS, _PACED_RUNS = 15, 6
_FLOOR_BODY = {"moves": [{"type": "place_token", "color": "blue", "cell": "c3"}]}
Scripts = Callable[[], list[Iterator[bytes]]]
Site = tuple[Any, rig.Product, str]  # Redis, our server and the floor's URL


@dataclass
class _Row:
    name: str
    site: Site
    scripts: Scripts
    target: float | None = None
    beside_floor: list[tuple[Run, Run]] = field(default_factory=list)
    beside_stock: list[tuple[Run, Run]] = field(default_factory=list)

    def bare(self, path: str = "/floor") -> list[Iterator[bytes]]:
        body = _FLOOR_BODY if self.name.startswith("POST") else None
        return [repeat(request(path, "x" * 37, body))] * CONNECTIONS


def run() -> None:
    """All rows and their floors take turns, so that a machine that drifts slows each alike."""
    with ExitStack() as stack:
        plain, durable = _site(stack), _site(stack, *rig.DURABLE)
        api = plain[1].api
        tables, crowd = games.mid_games(api), games.mid_games(api, 2 * MOST_CACHED)
        # Reading the crowd goes on where it stopped, so that no game of it is remembered.
        unseen = games.reads(crowd)
        rows = [
            _Row("GET a game", plain, lambda: games.reads(tables), 0.6),
            _Row("GET a game that must be decoded", plain, lambda: unseen),
            _Row("GET legal-moves", plain, lambda: games.reads(tables, "/legal-moves"), 0.6),
            _Row("POST a move", plain, lambda: games.moves(api, GAMES_EACH), 0.5),
            _Row("POST a move with a key", plain, lambda: games.moves(api, GAMES_EACH, keyed=True)),
            _Row(
                "POST a move, fsync always",
                durable,
                lambda: games.moves(durable[1].api, GAMES_EACH),
            ),
        ]
        for _ in range(_TURNS):
            for row in rows:
                _take_turn(row)
        rates = {row.name: _report(row) for row in rows}
    plot_rates(rates)


def _site(stack: ExitStack, *options: str) -> Site:
    redis = stack.enter_context(rig.store(*options))
    ours = stack.enter_context(rig.product(redis.url))
    return redis, ours, stack.enter_context(rig.floor(redis.url))


def _take_turn(row: _Row) -> None:
    redis, ours, floor = row.site
    drive(ours.url, scripts := row.scripts(), SECONDS / 4)  # The row before has filled the cache.
    our_run = drive(ours.url, scripts, SECONDS)
    redis.client.set("floor", b"x" * our_run.answer_bytes)
    row.beside_floor.append((our_run, drive(floor, row.bare(), SECONDS)))
    row.beside_stock.append((our_run, drive(floor, row.bare("/stock/floor"), SECONDS / 2)))


def _report(row: _Row) -> tuple[float, float]:
    redis, ours, floor = row.site
    rate, floor_rate, ratio = medians(row.beside_floor)
    wanted = f"{row.target:.0%} of the floor" if row.target else ""
    baseline = f"floor {floor_rate:,.0f}/s, ratio {ratio:.2f}"
    report(row.name, f"{rate:,.0f}/s", baseline, wanted, ratio >= (row.target or 0))
    _, stock_rate, stock_ratio = medians(row.beside_stock)
    report(
        "  beside a floor on stock redis-py", "", f"{stock_rate:,.0f}/s, ratio {stock_ratio:.2f}"
    )
    busiest = max(each.generator_cpu for pair in row.beside_floor for each in pair)
    report("  the generator's use of its core, at most", f"{busiest:.0%}")

    ours_paced, floor_paced = [], []
    for _ in range(_PACED_RUNS):
        ours_paced.append(drive(ours.url, row.scripts(), 3, rate / 2))
        redis.client.set("floor", b"x" * ours_paced[-1].answer_bytes)
        floor_paced.append(drive(floor, row.bare(), 1, rate / 2))
    p99, baseline = _p99(ours_paced), f"floor {_p99(floor_paced):.1f} ms"
    report("  p99 at half of that rate", f"{p99:.1f} ms", baseline, "under 20 ms", p99 < 20)

    # On one connection, so that nothing is saved by requests that travel together.
    lone, before = row.scripts()[:1], _reads(redis)
    trips = len(drive(ours.url, lone, 1).latencies)
    each, baseline = (_reads(redis) - before) / trips, f"floor {1 + row.name.startswith('POST')}"
    report("  Redis round trips", f"{each:.3f}", baseline, "1", each < 1.02)
    return rate, floor_rate


def _p99(runs: list[Run]) -> float:
    """Of all their requests together, so that one pause of the machine does not decide it."""
    return replace(runs[0], latencies=[each for run in runs for each in run.latencies]).ms(99)


def medians(pairs: list[tuple[Run, Run]]) -> tuple[float, float, float]:
    ours, theirs = median(a.rate for a, _ in pairs), median(b.rate for _, b in pairs)
    return ours, theirs, median(a.rate / b.rate for a, b in pairs)


def _reads(redis: Any) -> int:
    return int(redis.client.info("stats")["total_reads_processed"])
