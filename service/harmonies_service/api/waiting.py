"""Holding a request open: the limits on it, and long polls."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, TypeVar

from litestar.types import Receive
from msgspec import Meta, Struct

from harmonies_service.games.context import Context
from harmonies_service.games.refusal import Refusal
from harmonies_service.metrics import OPEN_WAITS
from harmonies_service.store.wakeups import Alarm, Wakeups

_Value = TypeVar("_Value")

MAX_WAIT_SECONDS = 60
WaitSeconds = Annotated[
    float, Meta(ge=0, le=MAX_WAIT_SECONDS, description="The most seconds to hold the answer.")
]


class Hold(Struct, frozen=True):
    alarm: Alarm
    ended: Callable[[], bool]  # the client left, or the server is stopping


class Waits:
    def __init__(self, context: Context) -> None:
        self.wakeups = Wakeups(context.db)
        self._settings = context.settings
        self._open = 0
        self._by_address: Counter[str] = Counter()

    @contextmanager
    def hold(
        self, kind: Literal["stream", "poll"], address: str, receive: Receive, channel: str
    ) -> Iterator[Hold]:
        most = self._settings.max_waits_per_address
        if self._by_address[address] >= most:
            raise Refusal("rate_limited", f"At most {most} open streams and waits for one address.")
        if self._open >= self._settings.max_waits:
            raise Refusal("unavailable", "This server holds all the streams and waits that it can.")
        with self.wakeups.listen(channel) as alarm:
            left = asyncio.create_task(_until_disconnect(receive, alarm))
            self._count(kind, address, +1)
            try:
                yield Hold(alarm, lambda: left.done() or self.wakeups.closing)
            finally:
                self._count(kind, address, -1)
                left.cancel()

    async def poll(
        self,
        address: str,
        receive: Receive,
        channel: str,
        seconds: float,
        read: Callable[[], Awaitable[_Value]],
        ready: Callable[[_Value], bool],
    ) -> _Value:
        """What `read` gives once it is `ready`, or when the time is up."""
        if not seconds:
            return await read()
        deadline = time.monotonic() + seconds
        with self.hold("poll", address, receive, channel) as hold:
            while True:
                value = await read()
                left = deadline - time.monotonic()
                if ready(value) or left <= 0 or hold.ended():
                    return value
                await hold.alarm.wait(min(left, self._settings.heartbeat_seconds))

    def _count(self, kind: str, address: str, step: int) -> None:
        self._open += step
        self._by_address[address] += step
        if not self._by_address[address]:
            del self._by_address[address]
        OPEN_WAITS.labels(kind).inc(step)


async def _until_disconnect(receive: Receive, alarm: Alarm) -> None:
    """Uvicorn lets a handler run on after its client has left."""
    while (await receive())["type"] != "http.disconnect":
        pass
    alarm.ring()
