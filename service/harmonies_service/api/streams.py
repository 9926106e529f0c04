"""Server-sent events for one game.

A stream keeps no queue, only the last version that it sent. Woken, it reads the log from there. So
it misses nothing across lost connections, and a slow reader only falls behind.
"""

import asyncio
from contextlib import ExitStack

from litestar.types import Receive, Scope, Send

from harmonies_service.api.problems import problem_reply
from harmonies_service.api.replies import encode
from harmonies_service.api.views import game_view
from harmonies_service.api.waiting import Waits
from harmonies_service.games.access import Caller, alive
from harmonies_service.games.context import Context
from harmonies_service.games.refusal import Refusal
from harmonies_service.store import keys, tables
from harmonies_service.store.errors import Unavailable, Unreadable
from harmonies_service.store.records import Event, Table

MEDIA_TYPE = "text/event-stream"
_HEADERS = (
    (b"content-type", MEDIA_TYPE.encode()),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
)
_HEARTBEAT = b": heartbeat\n\n"
_RECONNECT_AFTER = b"retry: 1000\n"
_RETRY_SECONDS = 1


class _News:
    """What followed one version of a game, encoded once for each kind of viewer."""

    def __init__(self, table: Table, events: list[Event]) -> None:
        self.table = table
        self.events = b"".join(
            b"id: %d\nevent: %s\ndata: %s\n\n" % (event.version, event.type.encode(), encode(event))
            for event in events
        )
        self._games: dict[int | None, bytes] = {}

    def game(self, caller: Caller) -> bytes:
        seat = caller.seat_at(self.table)
        if seat not in self._games:
            self._games[seat] = b"event: game\ndata: %s\n\n" % encode(game_view(self.table, seat))
        return self._games[seat]


class Streams:
    def __init__(self, context: Context, waits: Waits) -> None:
        self.context = context
        self.waits = waits
        self._reads: dict[tuple[str, int, int], asyncio.Task[_News | None]] = {}

    async def news(self, game_id: str, after: int) -> _News | None:
        """Streams that one wake-up roused share one read. None if Redis is unavailable."""
        key = (game_id, after, self.waits.wakeups.rings)
        if key not in self._reads:
            self._reads[key] = asyncio.create_task(self._read(game_id, after))
            self._reads[key].add_done_callback(lambda _: self._reads.pop(key))
        return await asyncio.shield(self._reads[key])

    async def _read(self, game_id: str, after: int) -> _News | None:
        try:
            table, events = await tables.read_with_events(self.context.db, game_id, after)
        except Unavailable:
            return None
        return _News(alive(table), events)


class Stream:
    """One client's stream, from version `after` or, without one, from the game as it is."""

    def __init__(
        self, streams: Streams, address: str, caller: Caller, table: Table, after: int | None
    ) -> None:
        self._streams = streams
        self._address = address
        self._caller = caller
        self._game_id = table.id
        self._resumed = after is not None
        self._sent = table.version if after is None else min(after, table.version)
        self._opened = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        waits = self._streams.waits
        with ExitStack() as stack:
            try:
                channel = keys.game_channel(self._game_id)
                hold = stack.enter_context(waits.hold("stream", self._address, receive, channel))
            except Refusal as refusal:
                await problem_reply(refusal)(scope, receive, send)
                return
            await send({"type": "http.response.start", "status": 200, "headers": [*_HEADERS]})
            woken = True
            while not hold.ended():
                try:
                    pause = await self._send_news(send, heartbeat=not woken)
                except (Refusal, Unreadable):
                    break  # The game is gone. A client that reconnects is told why.
                woken = await hold.alarm.wait(pause)
            await send({"type": "http.response.body", "body": b"", "more_body": False})

    async def _send_news(self, send: Send, *, heartbeat: bool) -> float:
        """Returns how long to sleep. What was read is let go of before that."""
        news = await self._streams.news(self._game_id, self._sent)
        text = self._text(news) if news else b""
        if text or heartbeat:
            await send(
                {"type": "http.response.body", "body": text or _HEARTBEAT, "more_body": True}
            )
        interval = self._streams.context.settings.heartbeat_seconds
        return interval if news else min(interval, _RETRY_SECONDS)

    def _text(self, news: _News) -> bytes:
        if self._opened and not news.events:
            return b""
        opening = b""
        if not self._opened:
            opening = _RECONNECT_AFTER
            if not self._resumed and not news.events:
                # Gives an EventSource a place to resume from before it has seen any event.
                opening += b"id: %d\n" % news.table.version
        self._opened, self._sent = True, news.table.version
        return opening + news.events + news.game(self._caller)
