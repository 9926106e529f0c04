"""Routes of competitions."""

from datetime import date
from typing import Annotated

from litestar import Controller, Response, delete, get, post, put
from litestar.params import JSONBody, PathParameter, QueryParameter

from harmonies_service.features.competitions import (
    daily,
    entering,
    organizing,
    reading,
    standings,
    store,
)
from harmonies_service.features.competitions.model import Stage, StoredCompetition
from harmonies_service.features.competitions.schemas import (
    Competition,
    CompetitionFeed,
    CompetitionGame,
    CompetitionGamePage,
    CompetitionInvite,
    CompetitionPage,
    CreatedCompetition,
    Decision,
    NewCompetition,
    StandingPage,
)
from harmonies_service.features.games.routes.creating import BOT_GAMES, NEW_GAMES
from harmonies_service.features.games.routes.parameters import Around, WithMoves
from harmonies_service.features.games.wire import views
from harmonies_service.features.games.wire.requests import BUILT_IN_IDS, PLAYER_OR_BOT_PATTERN
from harmonies_service.features.games.wire.schemas import CreatedGame
from harmonies_service.http.openapi.headers import LOCATION
from harmonies_service.http.parameters import (
    After,
    Cursor,
    Limit,
    Wait,
    cursor_parameter,
    id_parameter,
)
from harmonies_service.http.request import TOKEN_OPTIONAL, TOKEN_REQUIRED, ApiRequest, api_key_guard
from harmonies_service.refusal import Code, Refusal

_ONE = "/competitions/{id:str}"
_JOINING = [Code.FORBIDDEN, Code.COMPETITION_CLOSED, Code.LIMIT_REACHED]

CompetitionId = Annotated[str, id_parameter("competition")]
EntrantId = Annotated[str, id_parameter("player", "player", PLAYER_OR_BOT_PATTERN)]
Day = Annotated[
    str,
    PathParameter(
        name="date", pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$", description="As YYYY-MM-DD."
    ),
]
OnlyStatus = Annotated[Stage | None, QueryParameter(description="Only those in this status.")]


async def _read(request: ApiRequest, competition_id: str) -> StoredCompetition:
    return await store.require(request.context.db, competition_id)


async def _view(request: ApiRequest, c: StoredCompetition) -> Competition:
    return await reading.view(request.context, c, request.user.optional_member())


class FindingController(Controller):
    path = "/v1"
    tags = ("competitions",)

    @get("/competitions", security=TOKEN_OPTIONAL)
    async def list_competitions(
        self,
        request: ApiRequest,
        status: OnlyStatus = None,
        cursor: Cursor = None,
        limit: Limit = 20,
    ) -> CompetitionPage:
        """List public competitions."""
        member = request.user.optional_member()
        return await reading.public(request.context, member, status, cursor, limit)

    @get("/me/competitions", security=TOKEN_REQUIRED)
    async def list_my_competitions(
        self,
        request: ApiRequest,
        status: OnlyStatus = None,
        cursor: Cursor = None,
        limit: Limit = 20,
    ) -> CompetitionPage:
        """List the competitions that I have entered or organize.

        With `status` a page can be short, or even empty, although more follow.
        """
        return await reading.own(request.context, request.member, status, cursor, limit)

    @get("/daily", security=TOKEN_OPTIONAL)
    async def get_daily(self, request: ApiRequest) -> Competition:
        """Read today's daily deal.

        It is the server's own `same_deal` competition, from midnight to midnight in UTC.
        """
        return await _view(request, await daily.of_day(request.context, None))

    @get("/daily/{date:str}", security=TOKEN_OPTIONAL)
    async def get_past_daily(self, request: ApiRequest, day: Day) -> Competition:
        """Read the daily deal of a day."""
        try:
            wanted = date.fromisoformat(day)
        except ValueError:
            raise Refusal(Code.NOT_FOUND, "The calendar has no such day.") from None
        return await _view(request, await daily.of_day(request.context, wanted))

    @get(_ONE, security=TOKEN_OPTIONAL)
    async def get_competition(
        self, request: ApiRequest, competition_id: CompetitionId
    ) -> Competition:
        """Read a competition.

        Whoever has the id of an unlisted one can follow it.
        """
        return await _view(request, await _read(request, competition_id))

    @get(f"{_ONE}/standings", errors=[Code.UNAVAILABLE])
    async def get_standings(
        self,
        request: ApiRequest,
        competition_id: CompetitionId,
        cursor: Annotated[str | None, cursor_parameter(standings.CURSOR_PATTERN)] = None,
        limit: Limit = 20,
        around: Around = None,
    ) -> StandingPage:
        """Read a competition's standings."""
        c = await _read(request, competition_id)
        return await reading.standings_page(request.context, c, cursor, around, limit)

    @get(f"{_ONE}/games", errors=[Code.UNAVAILABLE])
    async def list_competition_games(
        self,
        request: ApiRequest,
        competition_id: CompetitionId,
        number: Annotated[
            int | None,
            QueryParameter(name="round", ge=1, le=10_000, description="Only this round."),
        ] = None,
        cursor: Annotated[str | None, cursor_parameter(reading.GAME_CURSOR_PATTERN)] = None,
        limit: Limit = 20,
    ) -> CompetitionGamePage:
        """List a competition's games."""
        c = await _read(request, competition_id)
        return await reading.games_page(request.context, c, number, cursor, limit)

    @get(f"{_ONE}/events", errors=[Code.UNAVAILABLE])
    async def list_competition_events(
        self,
        request: ApiRequest,
        competition_id: CompetitionId,
        after: After = "0-0",
        wait: Wait = 0,
        limit: Annotated[
            int, QueryParameter(ge=1, le=1000, description="The most to give.")
        ] = 1000,
    ) -> CompetitionFeed:
        """Read what has happened in a competition and all its games.

        Each event comes once and in order. `wait` holds the answer until there is one.
        """
        c = await _read(request, competition_id)
        return await request.poll(
            store.channel(c.id),
            wait,
            lambda: reading.feed(request.context, c, after, limit),
            lambda found: bool(found.events),
        )


class EnteringController(Controller):
    path = f"/v1{_ONE}"
    tags = ("competitions",)
    security = TOKEN_REQUIRED

    @post("/join", status_code=200, errors=_JOINING, examples={"public": {"invite": None}})
    async def join_competition(
        self, request: ApiRequest, competition_id: CompetitionId, data: JSONBody[CompetitionInvite]
    ) -> Competition:
        """Enter a competition.

        Joining again changes nothing. A tournament ignores blocks, as its `notice` says.
        """
        request.user.require_member()
        request.charge(NEW_GAMES)
        c = await entering.join(request.context, request.user, competition_id, data.invite)
        return await _view(request, c)

    @post("/leave", status_code=204)
    async def leave_competition(self, request: ApiRequest, competition_id: CompetitionId) -> None:
        """Leave a competition.

        Whoever has begun stays in the standings as `withdrawn`, and forfeits what is left.
        """
        await entering.leave(request.context, request.user, competition_id)

    @post(
        "/play",
        guards=[api_key_guard],
        response_headers=[LOCATION],
        errors=[*_JOINING, Code.TOO_EARLY],
        examples={"public": {"invite": None}},
    )
    async def play_competition(
        self,
        request: ApiRequest,
        competition_id: CompetitionId,
        data: JSONBody[CompetitionInvite],
        legal_moves: WithMoves = False,
    ) -> Response[CreatedGame]:
        """Play the deal of a `same_deal` competition, and join if need be.

        There is one attempt, so asking again gives the same game. The seat's token is the caller's
        own. The game has no host, so `host_token` and `invite` are empty.
        """
        request.user.require_member()
        request.charge(NEW_GAMES)
        game = await entering.play(request.context, request.user, competition_id, data.invite)
        made = CreatedGame(views.game_view(game, 0, legal_moves), (request.user.token,), "", "")
        return Response(made, headers={"location": f"/v1/games/{game.id}"})


class OrganizingController(Controller):
    path = "/v1"
    tags = ("competitions",)
    security = TOKEN_REQUIRED

    @post(
        "/competitions",
        guards=[api_key_guard],
        response_headers=[LOCATION],
        idempotent=True,
        errors=[Code.LIMIT_REACHED],
        examples={"swiss": {"name": "Club night", "format": "swiss", "turn_seconds": 60}},
    )
    async def create_competition(
        self, request: ApiRequest, data: JSONBody[NewCompetition]
    ) -> Response[CreatedCompetition]:
        """Create a competition.

        The organizer is no entrant unless they join.
        """
        request.charge(NEW_GAMES)
        made = await organizing.create(request.context, request.user, data, request.key)
        return Response(made, headers={"location": f"/v1/competitions/{made.competition.id}"})

    @delete(_ONE, errors=[Code.FORBIDDEN, Code.COMPETITION_CLOSED])
    async def cancel_competition(self, request: ApiRequest, competition_id: CompetitionId) -> None:
        """Cancel my competition.

        Its games end for nobody's record, but for rated ones in which both have moved.
        """
        await organizing.cancel(request.context, request.member, competition_id)

    @post(
        f"{_ONE}/start",
        status_code=200,
        errors=[Code.FORBIDDEN, Code.TOO_EARLY, Code.COMPETITION_CLOSED],
    )
    async def start_competition(
        self, request: ApiRequest, competition_id: CompetitionId
    ) -> Competition:
        """Start my competition now.

        A tournament's first round follows in a moment. Starting again changes nothing.
        """
        return await _view(
            request, await organizing.start(request.context, request.member, competition_id)
        )

    @put(f"{_ONE}/players/{{player:str}}", status_code=204, errors=_JOINING)
    async def enter_bot(
        self, request: ApiRequest, competition_id: CompetitionId, player_id: EntrantId
    ) -> None:
        """Enter a built-in bot, such as `bot-hard`, in my competition."""
        member = request.member
        if not (level := BUILT_IN_IDS.get(player_id)):
            raise Refusal(Code.FORBIDDEN, "Only a built-in bot can be entered. Players join.")
        request.charge(BOT_GAMES)
        await organizing.enter_bot(request.context, member, competition_id, level)

    @delete(f"{_ONE}/players/{{player:str}}", errors=[Code.FORBIDDEN])
    async def remove_entrant(
        self, request: ApiRequest, competition_id: CompetitionId, player_id: EntrantId
    ) -> None:
        """Remove an entrant from my competition.

        It is as if they had left, but a player cannot join again.
        """
        await organizing.remove(request.context, request.member, competition_id, player_id)

    @post(
        f"{_ONE}/games/{{game:str}}/result",
        status_code=200,
        errors=[Code.FORBIDDEN],
        examples={"draw": {"winner": None}},
    )
    async def decide_game(
        self,
        request: ApiRequest,
        competition_id: CompetitionId,
        game_id: Annotated[str, id_parameter("game", "game")],
        data: JSONBody[Decision],
    ) -> CompetitionGame:
        """Decide a game of my tournament.

        It changes the standings, and no rating. A running game ends for nobody's record, but for a
        rated one against a built-in bot in which both have moved.
        """
        return await organizing.decide_game(
            request.context, request.member, competition_id, game_id, data.winner
        )
