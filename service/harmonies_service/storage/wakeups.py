"""One subscriber connection for a whole process, however many readers wait.

A wake-up carries nothing: the reader reads again. Readers are also woken when their subscription
begins, which covers whatever was published before it, or while the connection was down.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis.asyncio.client import PubSub

from harmonies_service.storage import connection, keys
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import Unavailable

log = logging.getLogger(__name__)

_PING_SECONDS = 2
_SILENCE_SECONDS = 5
_RECONNECT_SECONDS = 0.25


class Alarm:
    """Wakes one reader. A ring that comes while the reader is awake ends its next wait at once."""

    __slots__ = ("_rung", "_sleep")

    def __init__(self) -> None:
        self._rung = False
        self._sleep: asyncio.Future[None] | None = None

    def ring(self) -> None:
        self._rung = True
        self._rouse()

    async def wait(self, seconds: float) -> bool:
        """Whether it rang before the time was up."""
        if not self._rung:
            loop = asyncio.get_running_loop()
            self._sleep = loop.create_future()
            timer = loop.call_later(seconds, self._rouse)
            try:
                await self._sleep
            finally:
                timer.cancel()
        rung, self._rung = self._rung, False
        return rung

    def _rouse(self) -> None:
        if self._sleep and not self._sleep.done():
            self._sleep.set_result(None)


class Wakeups:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._alarms: dict[str, set[Alarm]] = {}
        self._changed: set[str] = set()
        self._to_send = Alarm()
        # With no subscription at all, the connection would also leave subscriber mode.
        self._own_channel, self._echo = keys.channel("echo", secrets.token_hex(8)), Alarm()
        self.rings = 0  # A read that began at the current count has missed no wake-up.
        self.closing = False

    @contextmanager
    def listen(self, channel: str, alarm: Alarm | None = None) -> Iterator[Alarm]:
        alarm = alarm or Alarm()
        if channel not in self._alarms:
            self._alarms[channel] = set()
            self._note_change(channel)
        self._alarms[channel].add(alarm)
        try:
            yield alarm
        finally:
            self._alarms[channel].remove(alarm)
            if not self._alarms[channel]:
                del self._alarms[channel]
                self._note_change(channel)

    def close(self) -> None:
        """Tell every reader to finish, so that its client resumes elsewhere."""
        self.closing = True
        for channel in self._alarms:
            self._ring(channel)

    async def run(self) -> None:
        """Keep the subscriptions until cancelled."""
        connected = True
        while True:
            client = connection.subscriber_client(self._db.address)
            pubsub = client.pubsub()
            try:
                async with asyncio.timeout(_SILENCE_SECONDS):
                    await pubsub.subscribe(self._own_channel)
                    await pubsub.get_message(timeout=None)  # A refusal comes as its answer.
                connected = True
                self._changed = set(self._alarms)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._send(pubsub))
                    tasks.create_task(self._receive(pubsub))
                    if self._db.address.layout == "single":
                        tasks.create_task(self._check_echo())
            # Not only Redis's errors: if this task ended, every reader would be late from then on.
            except* Exception as errors:
                if connected:
                    cause = connection.describe(errors.exceptions[0])
                    log.warning("lost the wake-up connection to Redis; reconnecting: %s", cause)
                connected = False
            finally:
                with suppress(*connection.REDIS_ERRORS):
                    await pubsub.aclose()
                    await connection.close(client)
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _note_change(self, channel: str) -> None:
        self._changed.add(channel)
        self._to_send.ring()

    def _ring(self, channel: str) -> None:
        self.rings += 1
        for alarm in self._alarms.get(channel, ()):
            alarm.ring()

    async def _send(self, pubsub: PubSub) -> None:
        since = self._db.reconnected_at
        while True:
            if self._db.reconnected_at != since:
                raise ConnectionError("the server has become a replica")
            changed, self._changed = self._changed, set()
            wanted = {channel for channel in changed if channel in self._alarms}
            if wanted:
                await pubsub.subscribe(*wanted)
            if changed - wanted:
                await pubsub.unsubscribe(*changed - wanted)
            if not await self._to_send.wait(_PING_SECONDS):
                await pubsub.ping()

    async def _check_echo(self) -> None:
        """Calls can reach a new master with no write refused, and leave this connection behind."""
        while True:
            await asyncio.sleep(_PING_SECONDS)
            self._echo, sent_at = Alarm(), time.monotonic()
            with suppress(Unavailable):
                await self._db.call("PUBLISH", self._own_channel, "")
                if not await self._echo.wait(_SILENCE_SECONDS):
                    self._db.reconnect(sent_at)  # Idle connections may be with the old one too.
                    raise ConnectionError("calls reach another server")

    async def _receive(self, pubsub: PubSub) -> None:
        while True:
            # Pings are answered, so silence means a connection that died without a word.
            async with asyncio.timeout(_SILENCE_SECONDS):
                message = await pubsub.get_message(timeout=None)
            if message and message["type"] in ("message", "subscribe"):
                if (channel := message["channel"].decode()) == self._own_channel:
                    self._echo.ring()
                else:
                    self._ring(channel)
