"""Deleting a player who has very many games, of which the running ones are the oldest."""

import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks import rig
from benchmarks.rig import report
from harmonies_service.features.games.storage import indexes
from harmonies_service.features.history.store import HISTORY
from harmonies_service.storage import keys
from tests.support import processes
from tests.support.api import EASY, PLAYER, ok
from tests.support.players import Person

_RUNNING, _FINISHED = 3_000, 10_000


def run() -> None:
    with (
        rig.store() as redis,
        rig.product(redis.url) as ours,
        processes.worker(redis_url=redis.url) as worker,
        ThreadPoolExecutor(8) as pool,
    ):
        rig.pin(worker.pid, rig.SERVER_CORE)
        ada, started = Person(ours.api), time.perf_counter()

        def play(number: int) -> None:
            table = ours.api.create(PLAYER, EASY, token=ada.token)
            if number >= _RUNNING:
                ok(table.post("/resign", seat=0))

        def seconds_until_empty(*kinds: keys.KeyKind) -> float:
            names = [kind.in_shard(shard, ada.id) for kind in kinds for shard in keys.SHARDS]
            processes.eventually(lambda: not redis.client.exists(*names), 600)
            return time.perf_counter() - started

        list(pool.map(play, range(_RUNNING + _FINISHED)))
        processes.eventually(lambda: redis.client.zcard(HISTORY(ada.id)) == _FINISHED, 600)
        baseline = f"playing them {time.perf_counter() - started:.0f} s"
        started = time.perf_counter()
        ada.send("DELETE").raise_for_status()
        resigned = seconds_until_empty(indexes.PLAYER_TURNS)
        erased = seconds_until_empty(indexes.PLAYER_GAMES, indexes.HOSTED, HISTORY)
    what = f"a deleted player's {_RUNNING:,} games resigned"
    report(what, f"{resigned:.0f} s", baseline, "within a minute", resigned <= 60)
    report(f"  and {_FINISHED:,} finished ones erased", f"{erased:.0f} s", baseline)
