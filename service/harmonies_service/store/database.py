"""The one door to Redis: every call ends in time, with a result or a store error."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import suppress
from hashlib import sha1
from typing import Any

from redis.asyncio.cluster import RedisCluster
from redis.exceptions import NoScriptError

from harmonies_service.store import connection
from harmonies_service.store.address import Address
from harmonies_service.store.codec import damaged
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
    def __init__(self, place: str | Address) -> None:
        self.address = Address.parse(place) if isinstance(place, str) else place
        self.client = connection.async_client(self.address)

    async def call(self, *command: Argument) -> Any:
        return await _in_time(self.client.execute_command(*command))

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

    async def masters(self) -> AsyncIterator["Database"]:
        """Each server that holds keys, for commands that name none, such as INFO and SCAN."""
        if not isinstance(self.client, RedisCluster):
            yield self
            return
        await _in_time(self.client.initialize())
        for node in self.client.get_primaries():
            master = Database(self.address.node((node.host, int(node.port))))
            try:
                yield master
            finally:
                await master.close()

    async def close(self) -> None:
        with suppress(*connection.REDIS_ERRORS):
            await connection.close(self.client)


async def _in_time(call: Awaitable[Any]) -> Any:
    try:
        async with asyncio.timeout(CALL_SECONDS):
            return await call
    except NoScriptError:
        raise
    except TimeoutError:
        raise Unavailable(f"no answer within {CALL_SECONDS} s") from None
    except connection.REDIS_ERRORS as error:
        if "WRONGTYPE" in str(error):
            raise damaged() from None
        raise Unavailable(connection.describe(error)) from None
