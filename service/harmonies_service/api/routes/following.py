"""Following a game: its state, log, stream, scores, pictures and record."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from harmonies_service.api import board_svg, streams, views
from harmonies_service.api.operation import Call, operation
from harmonies_service.api.replies import NO_STORE, Reply, encode, has_etag, json_reply
from harmonies_service.api.routes.parameters import MAX_VERSION, Version, ViewQuery
from harmonies_service.api.shapes import EventPage, Game, ScoreSheet
from harmonies_service.api.waiting import WaitSeconds
from harmonies_service.games import history, reading
from harmonies_service.games.access import Caller, Visit
from harmonies_service.games.refusal import Refusal, invalid
from harmonies_service.games.setup import Record
from harmonies_service.store import keys

_REVALIDATE = ((b"cache-control", b"private, no-cache"), (b"vary", b"Authorization"))


class GameQuery(ViewQuery):
    wait: WaitSeconds = 0
    after: Annotated[Version | None, Meta(description="Wait for a version above this.")] = None
    until: Annotated[
        Literal["my_turn"] | None,
        Meta(description="Wait until the caller is to move, or the game is over."),
    ] = None


class EventsQuery(Struct):
    after: Annotated[Version, Meta(description="Only events above this version.")] = 0
    limit: Annotated[int, Meta(ge=1, le=1000, description="The most events to give.")] = 1000


class StreamQuery(Struct):
    after: Annotated[Version | None, Meta(description="Resume above this version.")] = None
    access_token: Annotated[
        str | None, Meta(description="The token, for an EventSource, which cannot send headers.")
    ] = None


@operation("GET", "/v1/games/{id}", Game, etag=True)
async def get_game(call: Call[None, GameQuery]) -> Reply:
    """Read a game.

    `wait` holds the answer until `after` and `until` are met or, without either, until the next
    change. When the time is up, the game is answered as it is.
    """
    query, game_id = call.query, call.game_id
    visit = await reading.visit(call.context, game_id, call.caller)
    if query.wait:
        visit = await _awaited(call, visit)
    table, seat = visit.table, visit.seat
    etag = f'"{table.version}-{"x" if seat is None else seat}{"m" * query.legal_moves}"'.encode()
    headers = ((b"etag", etag), *_REVALIDATE)
    if has_etag(call.headers.get(b"if-none-match"), etag):
        return Reply(b"", headers=headers, status=304)
    return Reply(
        encode(views.game_view(table, seat, with_moves=query.legal_moves)), headers=headers
    )


async def _awaited(call: Call[None, GameQuery], first: Visit) -> Visit:
    query, game_id = call.query, first.table.id
    after = query.after
    if after is None:
        after = 0 if query.until else first.table.version

    def ready(visit: Visit) -> bool:
        table = visit.table
        if not query.until:
            return table.version > after
        my_turn = visit.seat is not None and table.person_to_move == visit.seat
        return table.over or (my_turn and table.version > after)

    if ready(first):
        return first
    return await call.service.waits.poll(
        call.address,
        call.receive,
        keys.game_channel(game_id),
        query.wait,
        lambda: reading.visit(call.context, game_id, call.caller),
        ready,
    )


@operation("GET", "/v1/games/{id}/events", EventPage)
async def list_events(call: Call[None, EventsQuery]) -> Reply:
    """Read a game's log."""
    visit, events = await reading.visit_with_events(
        call.context, call.game_id, call.caller, call.query.after, call.query.limit
    )
    return json_reply(EventPage(events, visit.table.version))


@operation("GET", "/v1/games/{id}/stream", streams.MEDIA_TYPE)
async def stream_game(call: Call[None, StreamQuery]) -> streams.Stream:
    """Follow a game as server-sent events.

    Each Event is a message with its version as `id:` and its type as `event:`. On connecting, and
    after new events, a `game` message carries the caller's Game. The stream resumes from
    `Last-Event-ID`, else from `after`, else it starts at the game as it is. Comments serve as
    heartbeats. It stays open after the game's end, for a `rematch`.
    """
    after, token = call.query.after, call.query.access_token
    if last_seen := call.headers.get(b"last-event-id"):
        if not last_seen.isdigit() or len(last_seen) > len(str(MAX_VERSION)):
            raise invalid("/Last-Event-ID", "Expected the `id` of an event: a version.")
        after = int(last_seen)
    caller = Caller(token) if token and call.caller.token is None else call.caller
    visit = await reading.visit(call.context, call.game_id, caller)
    return streams.Stream(call.service.streams, call.address, caller, visit.table, after)


@operation("GET", "/v1/games/{id}/score", ScoreSheet)
async def get_score(call: Call[None, None]) -> Reply:
    """Explain each seat's score, cell by cell."""
    table = (await reading.visit(call.context, call.game_id, call.caller)).table
    if table.result:
        return json_reply(ScoreSheet(table.version, True, table.result.scores))
    scores = tuple(map(table.game.position.explain, range(len(table.seats))))
    return json_reply(ScoreSheet(table.version, False, scores))


@operation("GET", "/v1/games/{id}/seats/{n}/board.svg", board_svg.MEDIA_TYPE)
async def get_board_svg(call: Call[None, None]) -> Reply:
    """Draw a seat's board."""
    table = (await reading.visit(call.context, call.game_id, call.caller)).table
    if call.path["n"] not in map(str, range(len(table.seats))):
        raise Refusal("not_found", f"This game's seats are 0 to {len(table.seats) - 1}.")
    seat = int(call.path["n"])
    title = f"{table.scores[seat].total} points: {table.seats[seat].name or f'seat {seat}'}"
    picture = board_svg.draw(table.game.position.players[seat].board, title)
    headers = (NO_STORE, (b"content-security-policy", b"default-src 'none'"))
    return Reply(picture.encode(), board_svg.MEDIA_TYPE.encode(), headers)


@operation("GET", "/v1/games/{id}/record", Record, errors=("game_not_over",))
async def get_record(call: Call[None, None]) -> Reply:
    """Export a game that is over.

    Creating a game from the record replays it; with fewer of its `moves`, that forks a position.
    """
    visit, events = await reading.visit_with_events(call.context, call.game_id, call.caller)
    return json_reply(history.record_of(visit.table, events))
