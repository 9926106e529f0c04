"""The one door to Redis: every call ends in time, with a result or a store error."""

import asyncio
from collections.abc import Awaitable, Sequence
from hashlib import sha1
from typing import Any

from redis.exceptions import NoScriptError, RedisError

from harmonies_service.store.codec import damaged
from harmonies_service.store.connection import async_client
from harmonies_service.store.errors import Unavailable

Argument = str | bytes | int | float
Command = tuple[Argument, ...]

# Leaves time for a 503 to be out within two seconds.
CALL_SECONDS = 1.5


class Script:
    """Lua for Redis 7 or later.

    With the `#!lua` line, a full or read-only Redis refuses a writing script before it starts.
    """

    def __init__(self, body: str, *, writes: bool = True) -> None:
        self.source = ("#!lua\n" if writes else "#!lua flags=no-writes\n") + body
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        self.client = async_client(url)

    async def call(self, *command: Argument) -> Any:
        return await _in_time(self.client.execute_command(*command))  # type: ignore[no-untyped-call]

    async def call_each(self, commands: Sequence[Command]) -> list[Any]:
        """Send the commands in one round trip. They are not atomic, and may span shards."""
        pipeline = self.client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        replies: list[Any] = await _in_time(pipeline.execute())
        return replies

    async def run(self, script: Script, keys: Sequence[str], args: Sequence[Argument] = ()) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(keys), *keys, *args)
        except NoScriptError:
            return await self.call("EVAL", script.source, len(keys), *keys, *args)

    async def close(self) -> None:
        await self.client.aclose()


async def _in_time(call: Awaitable[Any]) -> Any:
    try:
        async with asyncio.timeout(CALL_SECONDS):
            return await call
    except NoScriptError:
        raise
    except TimeoutError:
        raise Unavailable(f"no answer within {CALL_SECONDS} s") from None
    except (RedisError, OSError) as error:
        if "WRONGTYPE" in str(error):
            raise damaged() from None
        raise Unavailable(str(error)) from error
