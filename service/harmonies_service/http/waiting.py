"""Holding a request open: the limits on it, and long polls."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Literal, TypeVar

from litestar.types import Receive
from msgspec import Struct

from harmonies_service.accounts.principal import member_of, not_valid
from harmonies_service.accounts.store import token_channel
from harmonies_service.context import Context
from harmonies_service.metrics import OPEN_WAITS
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.wakeups import Alarm, Wakeups

_Value = TypeVar("_Value")


class Held(Struct, frozen=True):
    """Who holds a request open, and for what. `issuer` is the player token that it stands on."""

    address: str
    channel: str
    issuer: bytes | None


class Waits:
    def __init__(self, context: Context) -> None:
        self.wakeups = Wakeups(context.db)
        self._context, self._settings = context, context.settings
        # Each time that a reader wakes, its player is marked as online.
        self.longest_sleep = min(
            self._settings.heartbeat_seconds, self._settings.presence_seconds / 2
        )
        self._open = 0
        self._by_address: Counter[str] = Counter()

    @contextmanager
    def hold(self, kind: Literal["stream", "poll"], held: Held) -> Iterator[Alarm]:
        """Take one of the limited places. The alarm also rings when the token is revoked."""
        address = held.address
        most = self._settings.max_waits_per_address
        if self._by_address[address] >= most:
            raise Refusal(
                Code.RATE_LIMITED, f"At most {most} open streams and waits for one address."
            )
        if self._open >= self._settings.max_waits:
            raise Refusal(
                Code.UNAVAILABLE, "This server holds all the streams and waits that it can."
            )
        self._count(kind, address, +1)
        try:
            with self.wakeups.listen(held.channel) as alarm, ExitStack() as more:
                if held.issuer:
                    more.enter_context(self.wakeups.listen(token_channel(held.issuer), alarm))
                yield alarm
        finally:
            self._count(kind, address, -1)

    async def poll(
        self,
        held: Held,
        receive: Receive,
        seconds: float,
        read: Callable[[], Awaitable[_Value]],
        ready: Callable[[_Value], bool],
    ) -> _Value:
        deadline = time.monotonic() + seconds
        with self.hold("poll", held) as alarm:
            gone = asyncio.create_task(until_disconnect(receive))
            gone.add_done_callback(lambda _: alarm.ring())
            try:
                while True:
                    value = await read()
                    left = deadline - time.monotonic()
                    if ready(value) or left <= 0 or gone.done() or self.wakeups.closing:
                        return value
                    await alarm.wait(min(left, self.longest_sleep))
                    await self.check_again(held)
            finally:
                gone.cancel()

    async def check_again(self, held: Held) -> None:
        if held.issuer and not await member_of(self._context, held.issuer):
            raise not_valid()

    def _count(self, kind: str, address: str, step: int) -> None:
        self._open += step
        self._by_address[address] += step
        if not self._by_address[address]:
            del self._by_address[address]
        OPEN_WAITS.labels(kind).inc(step)


async def until_disconnect(receive: Receive) -> None:
    """Uvicorn lets a handler run on after its client has left."""
    while (await receive())["type"] != "http.disconnect":
        pass
