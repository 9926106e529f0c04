"""A load generator that only writes prepared bytes and finds where each answer ends."""

import asyncio
import json
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, cycle
from urllib.parse import urlsplit

import uvloop

CONNECTIONS = 32


@dataclass
class Run:
    seconds: float
    latencies: list[float]
    answer_bytes: int
    generator_cpu: float  # as a share of one core

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    def ms(self, percentile: int) -> float:
        return statistics.quantiles(self.latencies, n=100, method="inclusive")[percentile - 1] * 1e3


def request(path: str, token: str = "", body: object = None, key: str = "") -> bytes:
    content = b"" if body is None else json.dumps(body).encode()
    lines = [f"{'POST' if content else 'GET'} {path} HTTP/1.1", "Host: bench"]
    lines += [f"Authorization: Bearer {token}"] if token else []
    lines += [f"Idempotency-Key: {key}"] if key else []
    if content:
        lines += ["Content-Type: application/json", f"Content-Length: {len(content)}"]
    return "\r\n".join([*lines, "", ""]).encode() + content


class Http(asyncio.Protocol):
    """One keep-alive connection. Any answer but a 2xx fails the benchmark."""

    transport: asyncio.Transport
    _answer: asyncio.Future[bytes]
    _buffer = b""

    @classmethod
    async def open(cls, url: str) -> "Http":
        address = urlsplit(url)
        transport, connection = await asyncio.get_running_loop().create_connection(
            cls, address.hostname, address.port
        )
        connection.transport = transport
        return connection

    def send(self, message: bytes) -> asyncio.Future[bytes]:
        self._answer = asyncio.get_running_loop().create_future()
        self.transport.write(message)
        return self._answer

    def data_received(self, data: bytes) -> None:
        self._buffer += data
        head, blank, body = self._buffer.partition(b"\r\n\r\n")
        if not blank:
            return
        length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
        if len(body) < int(length):
            return
        self._buffer = b""
        if head[9:10] == b"2":
            self._answer.set_result(body)
        else:
            self._answer.set_exception(RuntimeError(body.decode()))


def drive(
    url: str | Sequence[str],
    scripts: Sequence[Iterator[bytes]],
    seconds: float,
    rate: float | None = None,
    *,
    hop: bool = False,
) -> Run:
    """One connection for each script, until the time or a script is up.

    With a rate, requests keep to a timetable, and latency counts from when each was due.
    Several servers share the scripts or, with `hop`, take turns at each script's requests.
    """
    return uvloop.run(_drive([url] if isinstance(url, str) else url, scripts, seconds, rate, hop))


async def _drive(
    urls: Sequence[str],
    scripts: Sequence[Iterator[bytes]],
    seconds: float,
    rate: float | None,
    hop: bool,
) -> Run:
    connections = [
        [await Http.open(url) for url in (urls if hop else [urls[number % len(urls)]])]
        for number in range(len(scripts))
    ]
    latencies: list[float] = []
    received, started, cpu = 0, time.perf_counter(), time.process_time()
    end = started + seconds

    async def follow(number: int) -> None:
        nonlocal received, end
        slot, servers = number, cycle(connections[number])
        while (due := time.perf_counter()) < end:
            if rate:
                now, due, slot = due, started + slot / rate, slot + len(scripts)
                await asyncio.sleep(max(due - now, 0))
                due = min(due, time.perf_counter())
            if (message := next(scripts[number], None)) is None:
                end = due
                return
            size = len(await next(servers).send(message))
            received += size
            latencies.append(time.perf_counter() - due)

    await asyncio.gather(*map(follow, range(len(scripts))))
    elapsed = time.perf_counter() - started
    for connection in chain(*connections):
        connection.transport.close()
    return Run(
        elapsed, latencies, received // len(latencies), (time.process_time() - cpu) / elapsed
    )
