"""Calls to Redis. Each ends in time, with its result or with one of the errors of `errors.py`.

Commands that are issued in one turn of the event loop travel together. Taking a connection, writing
and reading cost several times what a command does, and with `appendfsync always` a pipeline shares
one fsync. A command that is alone waits for nothing.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import aclosing, suppress
from hashlib import sha1
from typing import Any, TypeVar

from redis.asyncio.cluster import RedisCluster
from redis.exceptions import NoScriptError, OutOfMemoryError, ReadOnlyError

from harmonies_service.storage import connection, keys
from harmonies_service.storage.address import Address
from harmonies_service.storage.errors import (
    Full,
    ReadOnly,
    Unanswered,
    Unavailable,
    Unconfirmed,
    damaged,
)
from harmonies_service.storage.formats import Format

log = logging.getLogger(__name__)

_Record = TypeVar("_Record")
Argument = str | bytes | int | float
Command = tuple[Argument, ...]

# Leaves time for a 503 to be out within two seconds.
CALL_SECONDS = 1.5
_WAIT_MS = 1000
RECONNECT_SECONDS = 0.5
# A pipeline that runs out of time fails as a whole, so thousands of reads must not form one.
_LONGEST_PIPELINE = 128


class Script:
    """Lua for Redis 7 or later.

    With the `#!lua` line, a full or read-only Redis refuses a writing script before it starts.
    `when_full` is the same script for a full Redis, where only what frees memory should use it.

    Give commands a large number as a string: Redis 7.2.0 to 7.2.4 would write 100000000 as 1e+8.
    """

    def __init__(self, body: str, *, writes: bool = True, flags: str = "") -> None:
        flags = flags if writes else "no-writes"
        self.source = (f"#!lua flags={flags}\n" if flags else "#!lua\n") + body
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()
        self.when_full = self if flags else Script(body, flags="allow-oom")


# WAIT covers what came before this connection's last write, and a replayed answer has made none.
_TOUCH = Script("redis.call('SET', KEYS[1], '') redis.call('DEL', KEYS[1])").when_full


class Database:
    def __init__(self, place: str | Address, *, min_replicas: int = 0) -> None:
        self.address = Address.parse(place) if isinstance(place, str) else place
        self.client = self._new_client()
        self.clustered = self.address.layout == "cluster"
        self.min_replicas = min_replicas
        self.reconnected_at = 0.0
        # A cluster's pipeline would hold every command up for its slowest node.
        self._send = self._alone if self.clustered else self._submit
        self._gathering: dict[asyncio.Future[Any], Command] = {}
        self._under_way: set[asyncio.Task[None]] = set()
        self._confirming: dict[str, _Confirming] = {}
        self._closing: set[asyncio.Task[None]] = set()

    async def call(self, *command: Argument) -> Any:
        sent_at = time.monotonic()
        try:
            return await self._send(command)
        except ReadOnly:
            if not self.reconnect(sent_at):
                raise
        return await self._send(command)

    async def read(self, key: str, stored_as: Format[_Record]) -> _Record | None:
        record = await self.call("GET", key)
        return None if record is None else stored_as.unpack(record)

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

    async def write(self, script: Script, keys: Sequence[str], args: Sequence[Argument]) -> Any:
        """Like `run`, but returns only once `min_replicas` replicas hold what the script saw."""
        if not self.min_replicas:
            return await self.run(script, keys, args)
        try:
            return await (await self._master_of(keys[0])).run(script, keys, args)
        except Unavailable:
            if isinstance(self.client, RedisCluster):
                with suppress(Unavailable):  # The cluster's client learns if the slot has moved.
                    await self.call("EXISTS", keys[0])
            raise

    def probe_keys(self) -> list[str]:
        """Unused keys, by which a script reaches each server that holds a shard."""
        return [keys.unused(shard) for shard in (keys.SHARDS if self.clustered else keys.SHARDS[0])]

    async def masters(self) -> AsyncIterator["Database"]:
        """Each server that holds keys, for commands that name none, such as INFO and SCAN."""
        if not isinstance(self.client, RedisCluster):
            yield self
            return
        await in_time(self.client.initialize())
        for node in self.client.get_primaries():
            async with aclosing(Database(self.address.node((node.host, int(node.port))))) as master:
                yield master

    async def aclose(self) -> None:
        for task in self._closing:
            task.cancel()
        await asyncio.gather(*self._closing, return_exceptions=True)
        for master in self._confirming.values():
            await master.aclose()
        await _close(self.client)

    async def _master_of(self, key: str) -> "_Confirming":
        address = self.address
        if isinstance(self.client, RedisCluster):
            await in_time(self.client.initialize())
            if not (node := self.client.get_node_from_key(key)):
                raise Unavailable("no server of the cluster has this slot")
            address = address.node((node.host, int(node.port)))
        if repr(address) not in self._confirming:
            self._confirming[repr(address)] = _Confirming(address, self.min_replicas)
        return self._confirming[repr(address)]

    def reconnect(self, since: float) -> bool:
        """After a failover behind one address, only new connections reach the new master.

        Returns whether the connections are newer than `since`.
        """
        if self.address.layout == "single" and since > self.reconnected_at + RECONNECT_SECONDS:
            self._replace_client()
        return self.reconnected_at > since

    def _new_client(self) -> connection.AsyncClient:
        def on_failover() -> None:
            # Or else it would read from the old master, while its writes showed nothing wrong.
            if client is self.client:
                self._replace_client()

        client = connection.async_client(self.address, on_failover)
        return client

    def _replace_client(self) -> None:
        log.debug("Redis may have a new master; connecting anew")
        task = asyncio.create_task(_close(self.client, after=CALL_SECONDS))
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)
        self.client, self.reconnected_at = self._new_client(), time.monotonic()

    def _submit(self, command: Command) -> Awaitable[Any]:
        loop = asyncio.get_running_loop()
        if not 0 < len(self._gathering) < _LONGEST_PIPELINE:
            self._gathering = {}
            self._under_way.add(task := loop.create_task(self._flush(self._gathering)))
            task.add_done_callback(self._under_way.discard)
        self._gathering[reply := loop.create_future()] = command
        return reply

    async def _flush(self, gathered: dict[asyncio.Future[Any], Command]) -> None:
        if gathered is self._gathering:
            self._gathering = {}
        try:
            replies = await self._together([*gathered.values()])
        except Exception as error:
            replies = [error] * len(gathered)
        for future, reply in zip(gathered, replies, strict=True):
            if not future.cancelled():
                (future.set_exception if isinstance(reply, Exception) else future.set_result)(reply)

    async def _alone(self, command: Command) -> Any:
        return await in_time(self.client.execute_command(*command))

    async def _together(self, commands: Sequence[Command]) -> list[Any]:
        """A reply or an error for each."""
        if len(commands) == 1:
            return [await self._alone(commands[0])]
        pipeline = self.client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        replies = await in_time(pipeline.execute(raise_on_error=False))
        return [_as_ours(reply) if isinstance(reply, Exception) else reply for reply in replies]


class _Confirming(Database):
    """Runs scripts on one master, and ends each round trip with a WAIT for its replicas.

    It has connections of its own, so that reads go on while the replicas are slow.
    """

    def __init__(self, address: Address, replicas: int) -> None:
        super().__init__(address)
        self._replicas = replicas

    async def _together(self, commands: Sequence[Command]) -> list[Any]:
        touch = ("EVAL", _TOUCH.source, 1, keys.unused(keys.shard_of_key(str(commands[0][3]))))
        wait = ("WAIT", self._replicas, _WAIT_MS)
        *replies, touched, holding = await super()._together([*commands, touch, wait])
        if refusals := [reply for reply in (touched, holding) if isinstance(reply, Exception)]:
            cause = f"Redis refused to confirm a write with WAIT: {refusals[0]}"
        elif holding < self._replicas:
            cause = f"{holding} of the {self._replicas} replicas needed confirmed a write"
        else:
            return replies
        error = Unconfirmed(cause)
        return [reply if isinstance(reply, Exception) else error for reply in replies]


async def _close(client: connection.AsyncClient, after: float = 0) -> None:
    try:
        await asyncio.sleep(after)  # Calls that are under way end first.
    finally:
        with suppress(*connection.REDIS_ERRORS):
            await connection.close(client)


async def in_time(call: Awaitable[Any]) -> Any:
    try:
        async with asyncio.timeout(CALL_SECONDS):
            return await call
    except TimeoutError:
        raise Unanswered(f"no answer within {CALL_SECONDS} s") from None
    except connection.REDIS_ERRORS as error:
        raise _as_ours(error) from None


def _as_ours(error: Exception) -> Exception:
    if isinstance(error, NoScriptError):
        return error
    if "WRONGTYPE" in str(error):
        return damaged()
    kinds = {OutOfMemoryError: Full, ReadOnlyError: ReadOnly}
    return kinds.get(type(error), Unavailable)(connection.describe(error))  # type: ignore[arg-type]
