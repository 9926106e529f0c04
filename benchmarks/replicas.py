"""What HARMONIES_MIN_REPLICAS=1 costs a move, with a replica on the same machine."""

from contextlib import ExitStack
from itertools import chain
from statistics import median

from benchmarks import games, rig
from benchmarks.load import drive
from benchmarks.rig import report
from tests.support import processes

_ROUNDS, _SECONDS = 5, 1


def run() -> None:
    with ExitStack() as stack:
        master = stack.enter_context(rig.store("--repl-diskless-sync-delay", "0"))
        replica = stack.enter_context(
            processes.redis_server("--replicaof", "127.0.0.1", master.port)
        )
        processes.eventually(lambda: replica.client.info()["master_link_status"] == "up")
        servers = [stack.enter_context(rig.product(master.url, min_replicas=n)) for n in (0, 1)]
        alone, rates = [], []
        for _ in range(_ROUNDS):
            scripts = [games.moves(servers[0].api, 2, keyed=True) for _ in range(4)]
            alone.append([drive(s.url, [chain(*scripts.pop())], _SECONDS).ms(50) for s in servers])
            rates.append([drive(s.url, scripts.pop(), _SECONDS).rate for s in servers])
    for name, pairs, unit in (
        ("a keyed move", alone, ".2f} ms"),
        ("keyed moves a second", rates, ",.0f}"),
    ):
        without, waiting = (f"{{:{unit}".format(median(each)) for each in zip(*pairs, strict=True))
        ratio = median(second / first for first, second in pairs)
        report(f"{name}, waiting for a replica", waiting, f"without {without}, ratio {ratio:.2f}")
