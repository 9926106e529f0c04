"""Routes that follow a game: its state, log, stream, scores, habitats and pictures."""

from datetime import datetime
from typing import Annotated, Literal

from litestar import Controller, Response, get
from litestar.params import HeaderParameter, QueryParameter
from litestar.response import Stream

from harmonies_service.features.games.access import GameAccess, no_such_seat, open_game
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play import replaying
from harmonies_service.features.games.routes import streams
from harmonies_service.features.games.routes.parameters import (
    GAME_PATH,
    GameId,
    SeatNumber,
    WithMoves,
)
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.wire import board_svg, view_text, views
from harmonies_service.features.games.wire.requests import MAX_VERSION
from harmonies_service.features.games.wire.schemas import (
    EventPage,
    Game,
    GameEvent,
    Habitats,
    ScoreSheet,
    StreamReset,
)
from harmonies_service.http import sse
from harmonies_service.http.middleware import conditional_get
from harmonies_service.http.openapi.schemas import Json, Schemas
from harmonies_service.http.parameters import Wait
from harmonies_service.http.problems import Problem
from harmonies_service.http.request import TOKEN_OPTIONAL, ApiRequest

AccessToken = Annotated[
    str | None,
    QueryParameter(description="The token, for an EventSource or an img, which send no headers."),
]


def _require_seat(request: ApiRequest, game: StoredGame, seat: int) -> None:
    # Litestar also reads `00` and `+0` as numbers.
    if seat >= len(game.seats) or f"/seats/{seat}/" not in request.scope["path"]:
        raise no_such_seat(game)


def _version(description: str) -> QueryParameter:
    return QueryParameter(ge=0, le=MAX_VERSION, description=description)


def _stream_message(schemas: Schemas) -> Json:
    data = {"oneOf": [schemas.of(kind) for kind in (Game, GameEvent, StreamReset, Problem)]}
    fields = {
        "event": {
            "description": "`game`, `reset`, `problem`, or a GameEvent's type.",
            "type": "string",
        },
        "id": {"description": "The version to resume from.", "type": "string"},
        "data": {"type": "string", "contentMediaType": "application/json", "contentSchema": data},
    }
    return {
        "title": "StreamMessage",
        "type": "object",
        "properties": fields,
        "required": ["event", "data"],
    }


class FollowingController(Controller):
    path = GAME_PATH
    tags = ("following",)
    security = TOKEN_OPTIONAL

    @get(middleware=[conditional_get])
    async def get_game(
        self,
        request: ApiRequest,
        game_id: GameId,
        legal_moves: WithMoves = False,
        wait: Wait = 0,
        after: Annotated[int | None, _version("Wait for a version above this.")] = None,
        until: Annotated[
            Literal["my_turn"] | None,
            QueryParameter(description="Wait until the caller is to move, or the game is over."),
        ] = None,
    ) -> Response[Game]:
        """Read a game.

        `wait` holds the answer until `after` and `until` are met or, without either, until the next
        change. When the time is up, the game is answered as it is.
        """
        access = await open_game(request.context, request.user, game_id)
        known = after if after is not None else 0 if until else access.game.version

        def ready(access: GameAccess) -> bool:
            game = access.game
            if not until:
                return game.version > known
            my_turn = access.seat is not None and game.person_to_move == access.seat
            return game.over or (my_turn and not access.overdue and game.version > known)

        if wait and not ready(access):
            channel = store.game_channel(game_id)
            access = await request.poll(
                channel,
                wait,
                lambda: open_game(request.context, request.user, game_id),
                ready,
                access.issuer,
            )
        view = (access.game, access.seat, legal_moves)
        # A browser holds a request back while another that it may cache is out for the same URL.
        caching = "no-store" if wait else "private, no-cache"
        headers = {"etag": views.etag(*view), "cache-control": caching}
        return Response(views.game_view(*view), headers=headers)

    @get("/events")
    async def list_events(
        self,
        request: ApiRequest,
        game_id: GameId,
        after: Annotated[int, _version("Only events above this version.")] = 0,
        limit: Annotated[
            int, QueryParameter(ge=1, le=1000, description="The most events to give.")
        ] = 1000,
    ) -> EventPage:
        """Read a game's log."""
        game = (await open_game(request.context, request.user, game_id)).game
        events = replaying.logged(request.context, game_id, after, min(after + limit, game.version))
        page = [views.event_view(event) async for event in events]
        return EventPage(page, game.version)

    @get(
        "/stream",
        media_type=sse.MEDIA_TYPE,
        response_description="Messages without end. The schema is that of one message.",
        schema=_stream_message,
        token_in_query=True,
    )
    async def stream_game(
        self,
        request: ApiRequest,
        game_id: GameId,
        after: Annotated[int | None, _version("Resume above this version.")] = None,
        after_at: Annotated[
            datetime | None,
            QueryParameter(
                description="The `at` of the event that `after` names, or that game's"
                " `updated_at`. If the server's differs, the stream opens with `reset`."
            ),
        ] = None,
        access_token: AccessToken = None,
        last_seen: Annotated[
            str | None,
            HeaderParameter(
                name="Last-Event-ID",
                pattern="^[0-9]{0,10}$",
                description="The version to resume above. It goes before `after`; an EventSource"
                " sends it itself.",
            ),
        ] = None,
        legal_moves: WithMoves = False,
    ) -> Stream:
        """Follow a game as server-sent events.

        Each Event is a message with its version as `id:` and its type as `event:`. On connecting,
        and after new events, a `game` message carries the caller's Game. The stream resumes from
        `Last-Event-ID`, else from `after`, else it starts at the game as it is. Comments serve as
        heartbeats. It stays open after the game's end, for a `rematch`.

        `reset` says that the server has lost events which the reader has, and the stream goes on
        from the game as it is. `problem` says why a stream ends. An EventSource gets it in place
        of a 429 or 503 too, so that it comes back.
        """
        at = round(after_at.timestamp() * 1000) if after_at else None
        access = await open_game(request.context, request.user, game_id)
        if last_seen:
            after, at = int(last_seen), None
        return await streams.respond(request, access, after, at, legal_moves)

    @get("/score")
    async def get_score(self, request: ApiRequest, game_id: GameId) -> ScoreSheet:
        """Explain each seat's score, cell by cell."""
        return views.score_sheet((await open_game(request.context, request.user, game_id)).game)

    @get("/view.txt", media_type="text/plain")
    async def get_view_text(self, request: ApiRequest, game_id: GameId) -> str:
        """Read a game as plain text.

        It has the boards, spaces, cards with their habitats in words, scores and legal moves, as
        the caller sees them. It is for people and language models, and its wording may change.
        """
        access = await open_game(request.context, request.user, game_id)
        return view_text.write(access.game, access.seat)

    @get("/seats/{n:int}/habitats")
    async def get_habitats(
        self, request: ApiRequest, game_id: GameId, seat: SeatNumber
    ) -> Habitats:
        """Find where cards fit on a seat's board.

        It lists the seat's unfinished cards and then the row's, each with up to three sites that
        can still be built.
        """
        game = (await open_game(request.context, request.user, game_id)).game
        _require_seat(request, game, seat)
        return views.habitats(game, seat)

    @get(
        "/seats/{n:int}/board.svg",
        media_type=board_svg.MEDIA_TYPE,
        # Generated Kotlin takes a file of any type, but a string only as JSON or plain text.
        schema=lambda _: {"type": "string", "format": "binary"},
        response_headers={"content-security-policy": "default-src 'none'"},
        token_in_query=True,
    )
    async def get_board_svg(
        self,
        request: ApiRequest,
        game_id: GameId,
        seat: SeatNumber,
        access_token: AccessToken = None,
    ) -> str:
        """Draw a seat's board."""
        game = (await open_game(request.context, request.user, game_id)).game
        _require_seat(request, game, seat)
        title = f"{game.scores[seat].total} points: {game.seats[seat].name or f'seat {seat}'}"
        return board_svg.draw(game.position.players[seat].board, title)
