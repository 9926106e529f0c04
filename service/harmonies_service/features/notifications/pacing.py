"""How many posts a worker has open at once. The others wait for a place, in order."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from harmonies_service.features.notifications.store import StoredWebhook
from harmonies_service.settings import origin_of

NARROWEST, WIDEST, MOST_AN_ORIGIN = 8, 64, 256
# A post that waits renews its lease, which is not free, and a job has only a minute.
_MOST_WAITING, _LONGEST_WAIT_SECONDS = 1000, 30


class Crowded(Exception):
    """There is no place for the post now."""


class Window:
    """The places of one webhook. There are more while its receiver keeps up."""

    def __init__(self) -> None:
        self.free, self.posts = asyncio.Semaphore(NARROWEST), 0
        self._size = self._wanted = NARROWEST

    def adjust(self, *, kept_up: bool) -> None:
        self._wanted = min(max(self._wanted + (1 if kept_up else -1), NARROWEST), WIDEST)

    def leave(self) -> None:
        change = (self._wanted > self._size) - (self._wanted < self._size)
        self._size += change
        for _ in range(1 + change):
            self.free.release()


_windows: defaultdict[str, Window] = defaultdict(Window)
# Many webhooks may name one receiver. The operator lists the origins, so these are few.
_origins = defaultdict[object, asyncio.Semaphore](lambda: asyncio.Semaphore(MOST_AN_ORIGIN))


@asynccontextmanager
async def place(hook: StoredWebhook) -> AsyncIterator[Window]:
    """Raises Crowded after a long wait, or at once if the receiver gave no answer last time."""
    window, origin = _windows[hook.id], _origins[origin_of(hook.url)]
    window.posts += 1
    try:
        full = window.free.locked() or origin.locked()
        if full and (hook.silent or window.posts > _MOST_WAITING):
            raise Crowded
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                    await window.free.acquire()
                    held.callback(window.leave)
                    await held.enter_async_context(origin)
            except TimeoutError:
                raise Crowded from None
            yield window
    finally:
        window.posts -= 1
        if not window.posts:
            del _windows[hook.id]
