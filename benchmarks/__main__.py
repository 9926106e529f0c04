"""`python -m benchmarks [NAME...]`: each figure beside its baseline from the same run."""

import sys

from benchmarks import (
    catching_up,
    latency,
    memory,
    neighbour,
    replicas,
    scale,
    servers,
    streams,
    throughput,
)

BENCHMARKS = {
    module.__name__.rpartition(".")[2]: module.run
    for module in (
        latency,
        throughput,
        streams,
        catching_up,
        scale,
        memory,
        neighbour,
        replicas,
        servers,
    )
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}", flush=True)
    BENCHMARKS[name]()
