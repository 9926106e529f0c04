"""Server-sent events for one game.

A stream keeps no queue, only the version and time of the last event that it sent. Woken, it reads
the log from there. So it misses nothing across lost connections, and a slow reader only falls
behind. If the log no longer holds that event, Redis has lost writes, and the stream starts over.
"""

from collections.abc import AsyncGenerator
from typing import Any

from litestar.background_tasks import BackgroundTask
from litestar.response import Stream

from harmonies_service.context import Context
from harmonies_service.features.games.access import GameAccess, admit
from harmonies_service.features.games.model.event_log import Event
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play.replaying import PAGE, SHORT_PAGE, read_page
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.wire import views
from harmonies_service.features.games.wire.schemas import StreamReset
from harmonies_service.http import sse
from harmonies_service.http.problems import problem_message
from harmonies_service.http.request import ApiRequest
from harmonies_service.http.waiting import Held
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.errors import Unavailable, Unreadable
from harmonies_service.storage.shared_read import SharedRead

_RETRY_SECONDS = 1
_RECONNECT_AFTER = b"retry: 1000\n"


class _Update:
    """A game and its events above `after`, encoded once for all the streams that send them."""

    def __init__(self, game: StoredGame, after: int, page: list[Event]) -> None:
        """`page` begins with the event that `after` names, if there is one."""
        self.game, self._after = game, after
        self._after_at = page[0].at if after and page else None
        self.last = (page[-1].version, page[-1].at) if page else (game.version, game.updated_at)
        self.events = b"".join(
            sse.message(views.event_view(event), id=event.version, event=event.type)
            for event in page
            if event.version > after
        )
        self._views: dict[tuple[int | None, bool], bytes] = {}

    def follows(self, at: int | None) -> bool:
        """Whether it goes on from the history of a reader whose last event had this time."""
        if self._after > self.game.version:
            return False
        return at is None or self._after_at in (None, at)

    def view(self, seat: int | None, with_moves: bool, **fields: Any) -> bytes:
        if fields or (seat, with_moves) not in self._views:
            view = views.game_view(self.game, seat, with_moves)
            message = sse.message(view, event="game", **fields)
            return message if fields else self._views.setdefault((seat, with_moves), message)
        return self._views[seat, with_moves]


_reads: dict[tuple[object, ...], SharedRead[_Update]] = {}


async def respond(
    request: ApiRequest, access: GameAccess, after: int | None, at: int | None, with_moves: bool
) -> Stream:
    """The stream from the event with this version and time or, without one, from the game as it is.

    It is no ServerSentEvent, which would encode each message again for every watcher.
    """
    messages = _messages(request, access, after, at, with_moves)
    await anext(messages)  # So that a refusal comes before the answer begins.
    return Stream(messages, headers=sse.HEADERS, background=BackgroundTask(_close, messages))


async def _close(messages: AsyncGenerator[bytes]) -> None:
    await messages.aclose()


async def _messages(
    request: ApiRequest, access: GameAccess, after: int | None, at: int | None, with_moves: bool
) -> AsyncGenerator[bytes]:
    waits, game_id, newest = request.process.waits, access.game.id, access.game.version
    # Each time that it wakes, a seat or a player is marked as there.
    heartbeat = (
        waits.longest_sleep if access.actor.token else request.context.settings.heartbeat_seconds
    )
    sent, at = (newest, access.game.updated_at) if after is None else (after, at)
    opened, woken, preamble = False, True, _RECONNECT_AFTER
    held = Held(access.actor.address, store.game_channel(game_id), access.issuer)
    with waits.hold("stream", held) as alarm:
        yield b""
        while not waits.wakeups.closing and request.scope["state"]["method"] != "HEAD":
            text, pause = b"", heartbeat
            try:
                await waits.check_again(held)
                limit = SHORT_PAGE if newest - sent < SHORT_PAGE else PAGE
                update = await _shared_read(request, game_id, sent, limit)
                # Someone who has left a private table sees no more of it.
                seat = (await admit(request.context, access.actor, update.game)).seat
            except Unavailable:
                pause = min(heartbeat, _RETRY_SECONDS)
            except Refusal as refusal:
                gone = Refusal(Code.NOT_FOUND, "The game was deleted, or expired.")
                yield problem_message(gone if refusal.code is Code.NOT_FOUND else refusal)
                return
            except Unreadable as error:
                yield problem_message(Refusal(Code.UNREADABLE_DATA, str(error)))
                return
            else:
                newest = update.game.version
                fields = {}
                if update.follows(at):
                    text, (sent, at) = update.events, update.last
                    if not opened and after is None and not text:
                        fields["id"] = sent  # An EventSource can resume before any event has come.
                else:
                    # `reset` has no id, or the oldest clients would take it for an event.
                    text = sse.message(StreamReset(newest), event="reset")
                    sent, at, fields["id"] = newest, update.game.updated_at, newest
                if sent < newest:
                    alarm.ring()
                elif text or not opened:
                    text, opened = text + update.view(seat, with_moves, **fields), True
                del update  # An idle stream should not keep a game in memory.
            if text or not woken:
                yield preamble + (text or sse.message(comment="heartbeat"))
                preamble = b""
            del text
            woken = await alarm.wait(pause)


async def _shared_read(request: ApiRequest, game_id: str, after: int, limit: int) -> _Update:
    """Streams that one wake-up roused share one read."""
    key = (game_id, after, limit, request.process.waits.wakeups.rings)
    if key not in _reads:
        _reads[key] = SharedRead(_read(request.context, game_id, after, limit))
        _reads[key].task.add_done_callback(lambda _: _reads.pop(key))
    return await _reads[key].result()


async def _read(context: Context, game_id: str, after: int, limit: int) -> _Update:
    game, page = await read_page(context, game_id, max(after - 1, 0), limit)
    return _Update(game, after, page)
