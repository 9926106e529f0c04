"""Learning from Redis which keys have changed, whoever changed them."""

import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from harmonies_service.storage import connection, keys
from harmonies_service.storage.database import Database, in_time
from harmonies_service.storage.errors import Unavailable


class Tracker:
    """A connection to each master, on which it names the keys of ours that change."""

    def __init__(self, db: Database) -> None:
        self._db, self._channel = db, keys.channel("tracking", secrets.token_hex(8))
        self._links: list[AbstractConnection] = []

    async def follow(self, link: AbstractConnection) -> bool:
        """False if the server does not allow it."""

        async def ask(*command: str) -> Any:
            await link.send_command(*command)
            return await link.read_response()

        try:
            itself = str(await ask("CLIENT", "ID"))
            await ask(
                "CLIENT", "TRACKING", "ON", "REDIRECT", itself, "BCAST", "PREFIX", keys.PREFIX
            )
            await ask("SUBSCRIBE", self._channel)  # Only a subscriber is told, of any channel.
        except ResponseError:
            return False
        self._links.append(link)
        return True

    async def changed(self) -> set[str]:
        """Each key that was written between the last call and this one, and perhaps later ones."""
        found: set[str] = set()
        for link in self._links:
            # Redis names keys at the end of a turn of its loop, which may follow the first answer.
            for _ in range(2):
                if not link.is_connected:  # A new connection would answer, and report nothing.
                    raise Unavailable("the connection that reports changes was lost")
                await in_time(link.send_command("PING"))
                while (message := await in_time(link.read_response()))[0] == b"message":
                    if message[2] is None:
                        raise Unavailable("it was flushed")
                    found.update(key.decode(errors="replace") for key in message[2])
        return found

    async def confirm(self) -> None:
        """Raises Unavailable unless the masters that are read are still those that report."""
        async for master in self._db.masters():
            if (await master.call("PUBSUB", "NUMSUB", self._channel))[1] != 1:
                raise Unavailable("its master has changed")


@asynccontextmanager
async def tracking(db: Database) -> AsyncIterator[Tracker | None]:
    """None if a master does not allow CLIENT TRACKING."""
    tracker, allowed = Tracker(db), True
    async with AsyncExitStack() as stack:
        async for master in db.masters():
            client = connection.subscriber_client(master.address)
            stack.push_async_callback(connection.close, client)
            pool: Any = client.connection_pool
            link = await in_time(pool.get_connection())
            allowed = allowed and await in_time(tracker.follow(link))
        yield tracker if allowed else None
