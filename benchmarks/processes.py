"""How moves a second grow from one API process to two, each on a core of its own."""

import os

from benchmarks import games, rig
from benchmarks.load import Run, drive
from benchmarks.rig import report
from benchmarks.throughput import GAMES_EACH, ROUNDS, SECONDS, medians


def run() -> None:
    cores = sorted(os.sched_getaffinity(0))
    with (
        rig.store() as redis,
        rig.product(redis.url, cores[0]) as first,
        rig.product(redis.url, cores[1]) as second,
    ):
        # With only two cores, Redis and the generator take their time from both processes.
        for pid in (redis.pid, os.getpid()):
            rig.pin(pid, *(cores[2:] or cores))

        def moves(*urls: str, hop: bool = False) -> Run:
            scripts = games.moves(first.api, 2 * GAMES_EACH, keyed=True)
            return drive(urls, scripts, SECONDS, hop=hop)

        for what, hop in (("each game on one", False), ("each move on the other", True)):
            both = (first.url, second.url)
            rate, alone, ratio = medians(
                [(moves(*both, hop=hop), moves(first.url)) for _ in range(ROUNDS)]
            )
            baseline = f"one process {alone:,.0f}/s, ratio {ratio:.2f}"
            report(f"two processes, {what}", f"{rate:,.0f}/s", baseline)
