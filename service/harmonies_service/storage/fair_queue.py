"""Work that takes turns within a process.

Long reads do, a page at a time, so that other requests get in between the pages. So do callers who
would all race for one seat.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from weakref import WeakValueDictionary

from harmonies_service.storage.errors import Unavailable

client: ContextVar[str] = ContextVar("client", default="")


class _Queue(asyncio.Lock):
    outage: Unavailable | None = None


_queues: WeakValueDictionary[tuple[object, ...], _Queue] = WeakValueDictionary()


@asynccontextmanager
async def turn(subject: str, line: str = "reads") -> AsyncIterator[None]:
    """One at a time in each line. Clients take turns, and so do each client's subjects."""
    everyone, who = _queue(line), client.get()
    known = everyone.outage
    async with _queue(line, who, subject), _queue(line, who), everyone:
        # Otherwise all in the queue would wait out a silent Redis, one after another.
        if everyone.outage is not known:
            raise Unavailable(str(everyone.outage))
        try:
            yield
        except Unavailable as error:
            everyone.outage = error
            raise


def _queue(*names: str) -> _Queue:
    return _queues.setdefault((asyncio.get_running_loop(), *names), _Queue())
