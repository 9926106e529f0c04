"""One read that several callers wait for, and that any of them may leave."""

import asyncio
from collections.abc import Coroutine
from typing import Generic, TypeVar

_Value = TypeVar("_Value")


class SharedRead(Generic[_Value]):
    """Unlike `asyncio.shield`, it logs no error if the read fails after all have left."""

    def __init__(self, read: Coroutine[None, None, _Value]) -> None:
        self.task = asyncio.create_task(read)
        self.task.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def result(self) -> _Value:
        if not self.task.done():
            await asyncio.wait([self.task])
        return self.task.result()
