"""A bystander's reads, while many readers catch up on one long log."""

import asyncio
import time
from urllib.parse import urlsplit

import uvloop

from benchmarks import rig
from benchmarks.load import Http, request
from benchmarks.rig import report
from tests.support import processes
from tests.support.api import PLAYER, Table, new_key, ok
from tests.support.histories import lengthen, take

READERS, EVENTS = 200, 7000
_SECONDS = 3


def run() -> None:
    with rig.store() as redis, rig.product(redis.url) as product:
        table, key = product.api.create(*[PLAYER] * 4, seed=1), new_key()
        seat = lengthen(table, EVENTS)["turn"]["seat"]
        ok(table.move(seat, take(0), key=key))
        for leaving in range(3):
            ok(table.post("/resign", seat=leaving))
        with processes.worker(redis_url=redis.url):
            table.await_status("finished")
        retry = request(f"{table.path}/moves", table.tokens[seat], {"moves": [take(0)]}, key)
        loads = {
            "streams": lambda n: request(f"{table.path}/stream?after={n}"),
            "pages of /events": lambda n: request(f"{table.path}/events?after={n}"),
            "records": lambda _: request(f"{table.path}/record"),
            "retries": lambda _: retry,
        }
        bystander = product.api.create(PLAYER)
        for what, make in loads.items():
            with rig.product(redis.url) as fresh:  # The last load may still be under way.
                idle = uvloop.run(_slowest_read(fresh.url, bystander, []))
                messages = [make(number) for number in range(READERS)]
                busy = uvloop.run(_slowest_read(fresh.url, bystander, messages))
            report(
                f"slowest read beside {READERS} {what}",
                f"{busy * 1e3:.0f} ms, {busy / idle:.0f} times idle",
                f"idle {idle * 1e3:.1f} ms; a log of {EVENTS:,} events",
                "at most 1 s more",
                busy < idle + 1,
            )


async def _slowest_read(url: str, bystander: Table, load: list[bytes]) -> float:
    address, own = urlsplit(url), await Http.open(url)
    await own.send(request(bystander.path))
    crowd = [await asyncio.open_connection(address.hostname, address.port) for _ in load]
    for (_, writer), message in zip(crowd, load, strict=True):
        writer.write(message)
    slowest, end = 0.0, time.perf_counter() + _SECONDS
    while (started := time.perf_counter()) < end:
        await own.send(request(bystander.path))
        slowest = max(slowest, time.perf_counter() - started)
    for reader, writer in crowd:
        assert (await reader.readline()).startswith(b"HTTP/1.1 200")
        writer.close()
    return slowest
