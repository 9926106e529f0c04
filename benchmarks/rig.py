"""What the benchmarks share: servers pinned to one core, and the way a figure is printed."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import psutil

from tests.support import processes
from tests.support.api import Api

_CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, OTHER_CORE = _CORES[0], _CORES[-1]
UNREACHABLE_RATES = {"rate_requests": 10**9, "rate_games": 10**9, "rate_players": 10**9}
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


@dataclass
class Product:
    url: str
    api: Api
    process: psutil.Process  # the API process


def pin(pid: int, *cores: int) -> None:
    for thread in psutil.Process(pid).threads():
        os.sched_setaffinity(thread.id, cores)


@contextmanager
def store(*options: str) -> Iterator[Any]:
    """A Redis that shares a core with this process, which leaves the other to the server."""
    with processes.redis_server(*options) as redis:
        pin(redis.pid, OTHER_CORE)
        pin(os.getpid(), OTHER_CORE)
        try:
            yield redis
        finally:
            pin(os.getpid(), *_CORES)


@contextmanager
def product(redis_url: str, core: int = SERVER_CORE, **settings: object) -> Iterator[Product]:
    """One API process as shipped. Rates are counted, but cannot be reached."""
    with processes.server(redis_url=redis_url, workers=0, **UNREACHABLE_RATES | settings) as server:
        (child,) = psutil.Process(server.pid).children()
        pin(child.pid, core)
        yield Product(server.url, Api(server.url), child)


@contextmanager
def floor(redis_url: str) -> Iterator[str]:
    port = processes.free_port()
    command = [sys.executable, "-m", "benchmarks.floor", port]
    with processes.Process(command, processes.environment(redis_url=redis_url)) as process:
        process.await_output("floor ready")
        pin(process.pid, SERVER_CORE)
        yield f"http://127.0.0.1:{port}"


def stored_bytes(redis: Any) -> int:
    """Summed by key, since `used_memory` swings with the buffers of clients."""
    return sum(redis.client.memory_usage(key, 0) or 0 for key in redis.client.keys("*"))


def report(what: str, figure: str, baseline: str = "", target: str = "", met: bool = True) -> None:
    verdict = f"{target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{what:<44}  {figure:<22}  {baseline:<46}  {verdict}".rstrip(), flush=True)
