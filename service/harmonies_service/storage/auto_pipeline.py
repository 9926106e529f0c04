"""Commands that requests issue in one turn of the event loop travel to Redis together.

Taking a connection, writing and reading cost several times what a command does, and with
`appendfsync always` a pipeline shares one fsync. A command that is alone waits for nothing.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

_Command = TypeVar("_Command")

# A pipeline that runs out of time fails as a whole, so thousands of reads must not form one.
_LONGEST = 128


class AutoPipeline(Generic[_Command]):
    def __init__(self, send: Callable[[Sequence[_Command]], Awaitable[Sequence[Any]]]) -> None:
        """`send` gives a reply or an exception for each command, or raises for them all."""
        self._send = send
        self._commands: list[_Command] = []
        self._replies: list[asyncio.Future[Any]] = []
        self._under_way: set[asyncio.Task[None]] = set()

    def submit(self, command: _Command) -> asyncio.Future[Any]:
        loop = asyncio.get_running_loop()
        if not 0 < len(self._commands) < _LONGEST:
            self._commands, self._replies = [], []
            task = loop.create_task(self._flush(self._commands, self._replies))
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        self._commands.append(command)
        self._replies.append(loop.create_future())
        return self._replies[-1]

    async def _flush(self, commands: list[_Command], futures: list[asyncio.Future[Any]]) -> None:
        if commands is self._commands:
            self._commands, self._replies = [], []
        try:
            replies = await self._send(commands)
        except Exception as error:
            replies = [error] * len(commands)
        for future, reply in zip(futures, replies, strict=True):
            if future.cancelled():
                continue
            if isinstance(reply, Exception):
                future.set_exception(reply)
            else:
                future.set_result(reply)
