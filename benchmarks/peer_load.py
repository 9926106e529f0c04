"""Moves against boardgame.io, over its Socket.IO protocol on bare WebSockets."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvloop

from benchmarks.load import CONNECTIONS, Run
from benchmarks.rig import SERVER_CORE, pin
from tests.support.processes import Process, environment, free_port
from tests.support.tools import tool

_MOVES_A_TURN, _MOVES_A_GAME = 6, 126
_UPGRADE = (
    b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: bench\r\nConnection: Upgrade\r\n"
    b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@contextmanager
def peer(*redis_url: str) -> Iterator[int]:
    """Gives its port. With a URL it stores its games in that Redis, and else in memory."""
    port = free_port()
    command = [tool("node", "nodejs"), Path(__file__).parent / "peer" / "server.js", port]
    with Process([*command, *redis_url], environment() | {"NODE_ENV": "production"}) as process:
        process.await_output("peer ready")
        pin(process.pid, SERVER_CORE)
        yield port


def drive_peer(port: int, seconds: float) -> Run:
    async def drive() -> Run:
        latencies: list[float] = []
        started, cpu = time.perf_counter(), time.process_time()
        await asyncio.gather(
            *(_play(port, started + seconds, latencies) for _ in range(CONNECTIONS))
        )
        elapsed = time.perf_counter() - started
        return Run(elapsed, latencies, 0, (time.process_time() - cpu) / elapsed)

    return uvloop.run(drive())


async def _play(port: int, end: float, latencies: list[float]) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    def send(text: str) -> None:
        # A text frame, masked with zeros.
        size = len(text)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        writer.write(b"\x81" + length + bytes(4) + text.encode())

    async def receive(start: bytes) -> bytes:
        while True:
            size = (await reader.readexactly(2))[1]
            if size == 126:
                size = int.from_bytes(await reader.readexactly(2))
            message = await reader.readexactly(size)
            if message.startswith(start):
                return message
            if message == b"2":
                send("3")

    writer.write(_UPGRADE)
    await reader.readuntil(b"\r\n\r\n")
    await receive(b"0")
    send("40/counting,")
    await receive(b"40/counting")
    while time.perf_counter() < end:
        match = f"match-{time.perf_counter_ns()}"
        send("42/counting," + json.dumps(["sync", match, "0", None, 2]))
        await receive(b'42/counting,["sync"')
        for made in range(_MOVES_A_GAME):
            if (sent := time.perf_counter()) >= end:
                break
            seat = str(made // _MOVES_A_TURN % 2)
            action = {"type": "MAKE_MOVE", "payload": {"type": "add", "args": [], "playerID": seat}}
            send("42/counting," + json.dumps(["update", action, made, match, seat]))
            assert b'"count":%d}' % (made + 1) in await receive(b'42/counting,["update"')
            latencies.append(time.perf_counter() - sent)
    writer.close()
