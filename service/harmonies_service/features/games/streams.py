"""Server-sent events for one game.

A stream keeps no queue, only the last version that it sent. Woken, it reads the log from there. So
it misses nothing across lost connections, and a slow reader only falls behind.
"""

import asyncio
from collections.abc import AsyncGenerator
from typing import Any

import msgspec
from litestar.background_tasks import BackgroundTask
from litestar.response import ServerSentEventMessage, Stream

from harmonies_service.context import Context
from harmonies_service.features.games import store, views
from harmonies_service.features.games.access import GameAccess, alive, seat_of
from harmonies_service.features.games.event_log import Event
from harmonies_service.features.games.records import StoredGame
from harmonies_service.features.games.replaying import PAGE
from harmonies_service.http.call import Call
from harmonies_service.refusal import Refusal
from harmonies_service.storage.errors import Unavailable, Unreadable

MEDIA_TYPE = "text/event-stream"
_HEADERS = {
    "content-type": MEDIA_TYPE,
    "cache-control": "no-store, no-transform",
    "x-accel-buffering": "no",
}
_RETRY_SECONDS = 1
_RECONNECT_AFTER = b"retry: 1000\n"


def _message(data: object = None, **fields: Any) -> bytes:
    text = None if data is None else msgspec.json.encode(data)
    return ServerSentEventMessage(text, sep="\n", **fields).encode()


class _Update:
    """A game and a page of its events, encoded once for all the streams that send them."""

    def __init__(self, game: StoredGame, events: list[Event]) -> None:
        self.game, self.count = game, len(events)
        self.events = b"".join(
            _message(views.event_view(e), id=e.version, event=e.type) for e in events
        )
        self._views: dict[int | None, bytes] = {}

    def view(self, seat: int | None, **fields: Any) -> bytes:
        if fields or seat not in self._views:
            message = _message(views.game_view(self.game, seat), event="game", **fields)
            return message if fields else self._views.setdefault(seat, message)
        return self._views[seat]


_reads: dict[tuple[object, ...], asyncio.Task[_Update]] = {}


async def respond(call: Call, access: GameAccess, after: int | None) -> Stream:
    """The stream from version `after` or, without one, from the game as it is.

    It is no ServerSentEvent, which would encode each message again for every watcher.
    """
    messages = _messages(call, access, after)
    await anext(messages)  # So that a refusal comes before the answer begins.
    return Stream(messages, headers=_HEADERS, background=BackgroundTask(_close, messages))


async def _close(messages: AsyncGenerator[bytes]) -> None:
    await messages.aclose()


async def _messages(call: Call, access: GameAccess, after: int | None) -> AsyncGenerator[bytes]:
    waits, game_id = call.process.waits, access.game.id
    heartbeat = call.context.settings.heartbeat_seconds
    sent = access.game.version if after is None else min(after, access.game.version)
    opened, woken = False, True
    with waits.hold("stream", call.caller.address, store.game_channel(game_id)) as alarm:
        yield b""
        while not waits.wakeups.closing and call.request.scope["state"]["method"] != "HEAD":
            text, pause = b"", heartbeat
            try:
                update = await _shared_read(call, game_id, sent)
            except Unavailable:
                pause = min(heartbeat, _RETRY_SECONDS)
            except (Refusal, Unreadable):
                return  # The game is gone. A client that reconnects is told why.
            else:
                text, sent = update.events, sent + update.count
                seat = seat_of(access.caller, update.game)
                if sent < update.game.version:
                    alarm.ring()
                elif not opened:
                    # An id gives an EventSource a place to resume from before any event has come.
                    start = {"id": sent} if after is None and not text else {}
                    text = _RECONNECT_AFTER + text + update.view(seat, **start)
                    opened = True
                elif text:
                    text += update.view(seat)
                del update  # An idle stream should not keep a game in memory.
            if text or not woken:
                yield text or _message(comment="heartbeat")
            del text
            woken = await alarm.wait(pause)


async def _shared_read(call: Call, game_id: str, after: int) -> _Update:
    """Streams that one wake-up roused share one read."""
    key = (game_id, after, call.process.waits.wakeups.rings)
    if key not in _reads:
        _reads[key] = asyncio.create_task(_read(call.context, game_id, after))
        _reads[key].add_done_callback(lambda _: _reads.pop(key))
    return await asyncio.shield(_reads[key])


async def _read(context: Context, game_id: str, after: int) -> _Update:
    game, events = await store.read_with_events(context.db, game_id, after, PAGE)
    return _Update(alive(context, game), events)
