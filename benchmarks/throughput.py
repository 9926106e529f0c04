"""Requests a second beside the floor, round trips, and latency at half load."""

from collections.abc import Callable, Iterator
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
_FLOOR_BODY = {"moves": [{"type": "place_token", "color": "blue", "cell": "c3"}]}
Scripts = Callable[[], list[Iterator[bytes]]]


def run() -> None:
    with rig.store() as redis, rig.product(redis.url) as ours, rig.floor(redis.url) as floor:
        tables, crowd = games.mid_games(ours.api), games.mid_games(ours.api, 2 * MOST_CACHED)
        works: dict[str, tuple[Scripts, float | None]] = {
            "GET a game": (lambda: games.reads(tables), 0.6),
            "GET a game that must be decoded": (lambda: games.reads(crowd), None),
            "GET legal-moves": (lambda: games.reads(tables, "/legal-moves"), 0.6),
            "POST a move": (lambda: games.moves(ours.api, GAMES_EACH), 0.5),
            "POST a move with a key": (
                lambda: games.moves(ours.api, GAMES_EACH, keyed=True),
                None,
            ),
        }
        rates = {
            name: _beside_floor(name, scripts, target, redis, ours, floor)
            for name, (scripts, target) in works.items()
        }
    plot_rates(rates)
    with (
        rig.store(*rig.DURABLE) as redis,
        rig.product(redis.url) as ours,
        rig.floor(redis.url) as floor,
    ):
        _beside_floor(
            "POST a move, fsync always",
            lambda: games.moves(ours.api, GAMES_EACH),
            None,
            redis,
            ours,
            floor,
        )


def _beside_floor(
    name: str, scripts: Scripts, target: float | None, redis: Any, ours: rig.Product, floor: str
) -> tuple[float, float]:
    """Ours and the floor take turns, so that a machine that drifts slows both."""
    writing = name.startswith("POST")
    redis.client.set("floor", b"x" * drive(ours.url, scripts(), SECONDS).answer_bytes)
    bare, stock = (
        [repeat(request(path, "x" * 37, _FLOOR_BODY if writing else None))] * CONNECTIONS
        for path in ("/floor", "/stock/floor")
    )
    drive(floor, bare, 0.5)
    pairs, stock_pairs = [], []
    for _ in range(ROUNDS):
        stock_run, our_run = drive(floor, stock, SECONDS / 2), drive(ours.url, scripts(), SECONDS)
        pairs.append((our_run, drive(floor, bare, SECONDS)))
        stock_pairs.append((our_run, stock_run))
    rate, floor_rate, ratio = medians(pairs)
    wanted = f"{target:.0%} of the floor" if target else ""
    baseline = f"floor {floor_rate:,.0f}/s, ratio {ratio:.2f}"
    report(name, f"{rate:,.0f}/s", baseline, wanted, ratio >= (target or 0))
    _, stock_rate, stock_ratio = medians(stock_pairs)
    report(
        "  beside a floor on stock redis-py", "", f"{stock_rate:,.0f}/s, ratio {stock_ratio:.2f}"
    )
    busiest = max(each.generator_cpu for pair in pairs for each in pair)
    report("  the generator's use of its core, at most", f"{busiest:.0%}")

    paced, paced_floor = (
        drive(u, s, 4, rate / 2) for u, s in [(ours.url, scripts()), (floor, bare)]
    )
    p99, baseline = paced.ms(99), f"floor {paced_floor.ms(99):.1f} ms"
    report("  p99 at half of that rate", f"{p99:.1f} ms", baseline, "under 20 ms", p99 < 20)

    # On one connection, so that nothing is saved by requests that travel together.
    lone, before = scripts()[:1], _reads(redis)
    trips = len(drive(ours.url, lone, 1).latencies)
    each, baseline = (_reads(redis) - before) / trips, f"floor {2 if writing else 1}"
    report("  Redis round trips", f"{each:.3f}", baseline, "1", each < 1.02)
    return rate, floor_rate


def medians(pairs: list[tuple[Run, Run]]) -> tuple[float, float, float]:
    ours, theirs = median(a.rate for a, _ in pairs), median(b.rate for _, b in pairs)
    return ours, theirs, median(a.rate / b.rate for a, b in pairs)


def _reads(redis: Any) -> int:
    return int(redis.client.info("stats")["total_reads_processed"])
