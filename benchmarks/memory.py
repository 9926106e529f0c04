"""What a game costs in Redis, and what an API process holds after a million requests."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from benchmarks import games, rig
from benchmarks.load import CONNECTIONS, drive
from benchmarks.rig import report
from tests.support import processes

_REQUESTS, _STAGES = 1_000_000, 10


def run() -> None:
    with rig.store() as redis, rig.product(redis.url) as ours:
        _games(redis, ours)
    with rig.store() as redis, rig.product(redis.url) as ours:
        _process(ours)


def _play(ours: rig.Product, scripts: list[Iterator[bytes]]) -> int:
    """On one connection, so that every game is played to its end."""
    return len(drive(ours.url, [chain(*scripts)], 600).latencies)


def _games(redis: Any, ours: rig.Product) -> None:
    count = 8 * CONNECTIONS
    with processes.worker(redis_url=redis.url):

        def finished(keyed: bool) -> tuple[int, int]:
            before = rig.stored_bytes(redis)
            moves = _play(ours, games.moves(ours.api, count // CONNECTIONS, keyed=keyed))
            processes.eventually(lambda: _all_scored(redis))
            for key in redis.client.scan_iter("*:tries:*"):
                redis.client.delete(key)  # They would expire within a minute.
            return rig.stored_bytes(redis) - before, moves

        finished(keyed=False)  # Redis's one-off costs, such as scripts and statistics.
        plain, moves = finished(keyed=False)
        keyed, _ = finished(keyed=True)
    before = rig.stored_bytes(redis)
    games.mid_games(ours.api)
    halfway = (rig.stored_bytes(redis) - before) / count / 1000
    each, baseline = plain / count / 1000, f"{moves / count:.0f} moves"
    report("a finished two-player game", f"{each:.1f} KB", baseline, "under 12 KB", each < 12)
    report("a game at its midpoint", f"{halfway:.1f} KB")
    each = keyed / count / 1000
    report("a finished game of keyed moves", f"{each:.1f} KB", "", "40 KB", each <= 40)
    each = (keyed - plain) / moves
    report("a move's idempotency record", f"{each:.0f} bytes", "", "under 250", each < 250)


def _all_scored(redis: Any) -> bool:
    soon = (redis.client.time()[0] + 3600) * 1000
    return not any(
        redis.client.zcount(key, 0, soon) for key in redis.client.scan_iter("*:jobs:*")
    ) and not redis.client.keys("*:ready:*")


def _process(ours: rig.Product) -> None:
    tables, sizes, sent = games.mid_games(ours.api), [], 0
    while sent < _REQUESTS:
        sent += len(drive(ours.url, games.moves(ours.api, 2, keyed=True), 600).latencies)
        for route in ("", "/legal-moves"):
            each = _REQUESTS // _STAGES // 2 // CONNECTIONS
            scripts = [islice(script, each) for script in games.reads(tables, route)]
            sent += len(drive(ours.url, list(scripts), 600).latencies)
        sizes.append(ours.process.memory_info().rss / 1e6)
    first, last = sizes[0], sizes[-1]
    met = max(sizes) < 120 and last < 1.05 * first
    baseline = f"after the first tenth {first:.1f} MB"
    report(f"an API process after {sent:,} requests", f"{last:.1f} MB", baseline, "flat, <120", met)
