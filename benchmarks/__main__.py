"""`python -m benchmarks [NAME...]`: each figure beside its baseline from the same run."""

import sys

from benchmarks import (
    analysis,
    background,
    catching_up,
    competitions,
    crowds,
    deletion,
    environments,
    history,
    ladder,
    latency,
    matching,
    memory,
    migration,
    neighbour,
    peers,
    population,
    processes,
    release,
    replicas,
    round_trips,
    scale,
    streams,
    telling,
    throughput,
)

BENCHMARKS = {
    module.__name__.rpartition(".")[2]: module.run
    for module in (
        latency,
        throughput,
        release,
        peers,
        processes,
        streams,
        catching_up,
        scale,
        memory,
        round_trips,
        telling,
        background,
        history,
        crowds,
        competitions,
        deletion,
        matching,
        ladder,
        population,
        analysis,
        neighbour,
        replicas,
        environments,
        migration,
    )
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}", flush=True)
    BENCHMARKS[name]()
