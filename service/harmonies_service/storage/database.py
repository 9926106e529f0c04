"""Calls to Redis. Each ends in time, with its result or with one of the errors of `errors.py`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import suppress
from hashlib import sha1
from typing import Any

from redis.asyncio.cluster import RedisCluster
from redis.exceptions import NoScriptError

from harmonies_service.storage import connection
from harmonies_service.storage.address import Address
from harmonies_service.storage.auto_pipeline import AutoPipeline
from harmonies_service.storage.errors import Unavailable, damaged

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
        # A cluster's pipeline would hold every command up for its slowest node.
        self._send = (
            self._alone if self.address.layout == "cluster" else AutoPipeline(self._together).submit
        )

    async def call(self, *command: Argument) -> Any:
        return await self._send(command)

    async def call_each(self, commands: Sequence[Command]) -> list[Any]:
        """Send the commands in one round trip. They are not atomic, and may span shards."""
        replies = await self._together(commands)
        for reply in replies:
            if isinstance(reply, Exception):
                raise reply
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

    async def _alone(self, command: Command) -> Any:
        return await _in_time(self.client.execute_command(*command))

    async def _together(self, commands: Sequence[Command]) -> list[Any]:
        """A reply or an error for each."""
        if len(commands) == 1:
            return [await self._alone(commands[0])]
        pipeline = self.client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        replies = await _in_time(pipeline.execute(raise_on_error=False))
        return [_as_ours(reply) if isinstance(reply, Exception) else reply for reply in replies]


async def _in_time(call: Awaitable[Any]) -> Any:
    try:
        async with asyncio.timeout(CALL_SECONDS):
            return await call
    except TimeoutError:
        raise Unavailable(f"no answer within {CALL_SECONDS} s") from None
    except connection.REDIS_ERRORS as error:
        raise _as_ours(error) from None


def _as_ours(error: Exception) -> Exception:
    if isinstance(error, NoScriptError):
        return error
    return damaged() if "WRONGTYPE" in str(error) else Unavailable(connection.describe(error))
