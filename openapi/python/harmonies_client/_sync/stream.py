# Made from _async/stream.py by `make clients`.
"""A game's server-sent events, resumed after any lost connection."""

from collections.abc import Callable, Generator
from time import sleep
from urllib.parse import quote

import httpx
from httpx_sse import connect_sse

from ..errors import HarmoniesError, pause_after, refusal, unreachable
from ..generated.models import Game, GameEvent
from .connection import Connection

# The server sends a heartbeat every 15 seconds by default.
_SILENCE_SECONDS = 45


def follow(
    connection: Connection,
    game_id: str,
    token: str | None,
    after: int | None,
    on_reset: Callable[[], object] | None = None,
    legal_moves: bool = False,
) -> Generator[Game | GameEvent, None]:
    url = f"{connection.base_url}/v1/games/{quote(game_id, safe='')}/stream"
    timeout = httpx.Timeout(connection.timeout, read=_SILENCE_SECONDS)
    failures, answered = 0, False
    start, at = after, None
    while True:
        place = {"after": after, "after_at": at, "legal_moves": legal_moves or None}
        try:
            with connect_sse(
                connection.http,
                "GET",
                url,
                params={name: value for name, value in place.items() if value is not None},
                headers=connection.headers(token),
                timeout=timeout,
            ) as source:
                if "text/event-stream" not in source.response.headers.get("Content-Type", ""):
                    source.response.read()
                    raise refusal(source.response)
                for sent in source.iter_sse():
                    message: Game | GameEvent
                    if sent.event == "reset":
                        start = after = min(start or 0, sent.json()["current_version"])
                        at, answered = None, True
                        if on_reset:
                            on_reset()
                        break
                    if sent.event == "game":
                        message = Game.from_dict(sent.json())
                        at = message.updated_at
                    elif sent.id and int(sent.id) > (after or 0):
                        message = GameEvent.from_dict(sent.json())
                        at = message.at
                    else:
                        continue
                    if start is None:
                        start = message.version - isinstance(message, GameEvent)
                    after, failures, answered = message.version, 0, True
                    yield message
            error = unreachable("the stream ended")
        except httpx.RequestError as cause:
            error = unreachable(cause)
        except HarmoniesError as refused:
            error = refused
        # A server that has never answered is more likely a wrong address than an outage.
        if not answered and failures >= connection.retries:
            raise error
        sleep(pause_after(error, failures))
        failures += 1
