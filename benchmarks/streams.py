"""Many open streams on one replica, while moves are made on another."""

import asyncio
import resource
import time
from dataclasses import dataclass
from statistics import median
from typing import Any
from urllib.parse import urlsplit

import msgspec
import uvloop

from benchmarks import games, rig
from benchmarks.load import Http, request
from benchmarks.rig import report
from tests.support.api import Table

STREAMS = 2000
_MOVES = 400


@dataclass
class Delivery:
    ms: float  # from sending a move until its game's last watcher has it
    answer_ms: float
    bytes_each: float
    more_connections: int


def run() -> None:
    for watchers in (4, 100):
        with rig.store() as redis, rig.product(redis.url) as watched:
            found = measure(redis, watched, watchers)
        what = f"a move reaches its {watchers} of {STREAMS:,} streams"
        baseline = f"the mover's own answer {found.answer_ms:.1f} ms"
        report(what, f"{found.ms:.1f} ms", baseline, "under 20 ms", found.ms < 20)
        kilobytes, more = found.bytes_each / 1000, found.more_connections
        report("  memory of an idle stream", f"{kilobytes:.1f} KB", "", "under 60", kilobytes < 60)
        report("  Redis connections added by them all", str(more), "", "none each", more < 64)


def measure(redis: Any, watched: rig.Product, watchers: int) -> Delivery:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with rig.product(redis.url, rig.OTHER_CORE) as mover:
        tables = [games.create(mover.api, number) for number in range(STREAMS // watchers)]
        tables[0].via(watched.api).view(wait=0.1)
        return uvloop.run(_measure(redis, watched, mover.url, tables, watchers))


async def _measure(
    redis: Any, watched: rig.Product, mover_url: str, tables: list[Table], watchers: int
) -> Delivery:
    address = urlsplit(watched.url)

    async def watch(table: Table, number: int) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        writer.write(request(f"{table.path}/stream", table.tokens[number] if number < 2 else ""))
        await reader.readuntil(b"event: game")
        return reader, writer

    mover = await Http.open(mover_url)
    memory, connections = watched.process.memory_info().rss, len(redis.client.client_list())
    streams = [[await watch(table, number) for number in range(watchers)] for table in tables]
    memory = watched.process.memory_info().rss - memory
    connections = len(redis.client.client_list()) - connections

    answers, deliveries = [], []
    for count in range(_MOVES):
        made, number = divmod(count, len(tables))
        table, (seat, move) = tables[number], games.played(number % games.SEEDS)[made]
        body = {"moves": [msgspec.to_builtins(move)]}
        message, sent = (
            request(f"{table.path}/moves", table.tokens[seat], body),
            time.perf_counter(),
        )
        await mover.send(message)
        answers.append(time.perf_counter() - sent)
        for reader, _ in streams[number]:
            await reader.readuntil(b"id: %d\nevent: moved" % (made + 3))
        deliveries.append(time.perf_counter() - sent)
    for game in streams:
        for _, writer in game:
            writer.close()
    return Delivery(median(deliveries) * 1e3, median(answers) * 1e3, memory / STREAMS, connections)
