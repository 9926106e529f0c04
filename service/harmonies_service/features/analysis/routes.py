"""Routes that ask the bot for advice: hints during a game, and a review after it."""

from typing import Annotated, get_args

from litestar import Controller, Response, get, post
from litestar.params import JSONBody, PathParameter

from harmonies_engine import BotLevel, action_of
from harmonies_engine.reasons import reasons
from harmonies_service.features.analysis import hinting, judging, reviewing, store
from harmonies_service.features.analysis.schemas import Hint, NewHint, Review
from harmonies_service.features.games.routes import examples
from harmonies_service.features.games.routes.parameters import GAME_PATH, GameId
from harmonies_service.http.openapi.headers import LOCATION
from harmonies_service.http.parameters import Wait
from harmonies_service.http.rate_limits import Rate
from harmonies_service.http.request import TOKEN_OPTIONAL, TOKEN_REQUIRED, ApiRequest
from harmonies_service.refusal import Code
from harmonies_service.settings import Settings

_HINTS = Rate("hints", "hints from one address")
_SEAT_HINTS = Rate("seat_hints", "hints for one seat")
_REVIEWS = Rate("reviews", "new reviews from one address")
_HINT_ID = f"^([0-9]{{1,9}})-({'|'.join(get_args(BotLevel))})$"


def _hint(settings: Settings) -> Hint:
    change = examples.new_game(settings)
    hint = store.StoredHint(examples.GAME_ID, change.game.version, "easy", change.game.position)
    hint.moves = examples.play_turn(change)
    hint.candidates = (store.StoredCandidate(hint.moves, 112.4, (0.48, 0.52)),)
    hint.reasons = reasons(hint.position, hint.moves)
    return hinting.view(hint)


def _review(settings: Settings) -> Review:
    moves = list(map(action_of, examples.play_turn(examples.new_game(settings))))
    outlook = store.StoredOutlook(1, 112.4, 0.48)
    turn = store.StoredTurn(moves, [], 0, 112.4, (0.48, 0.52), False, outlook, outlook)
    return judging.view(store.StoredReview("", 2, 1, [turn]))


EXAMPLES = [_hint, _review]


class HintsController(Controller):
    path = f"{GAME_PATH}/hints"
    tags = ("hints",)
    security = TOKEN_REQUIRED

    @post(
        status_code=202,
        response_headers=[LOCATION],
        idempotent=True,
        errors=[Code.FORBIDDEN, Code.HINTS_DISABLED, Code.GAME_NOT_PLAYING, Code.NOT_YOUR_TURN],
        examples={"from_the_easy_bot": {"level": "easy"}},
        links=lambda _: {
            "get_hint": {"parameters": {"id": "$request.path.id", "hint": "$response.body#/id"}}
        },
    )
    async def request_hint(
        self, request: ApiRequest, game_id: GameId, data: JSONBody[NewHint]
    ) -> Response[Hint]:
        """Ask how the bot would finish this turn.

        Read the answer at `Location`. Asking does not change the game, and no other seat learns of
        it before the end. The seat's result then counts in no statistics.
        """

        def charge(seat: int) -> None:
            request.charge(_SEAT_HINTS, f"{game_id}:{seat}")
            request.charge(_HINTS)

        hint = await hinting.ask(
            request.context, request.user, game_id, data.level, charge, request.key
        )
        return Response(hint, headers={"location": f"/v1/games/{game_id}/hints/{hint.id}"})

    @get("/{hint:str}", errors=[Code.FORBIDDEN])
    async def get_hint(
        self,
        request: ApiRequest,
        game_id: GameId,
        hint: Annotated[str, PathParameter(pattern=_HINT_ID, description="The hint's `id`.")],
        wait: Wait = 0,
    ) -> Hint:
        """Read a hint.

        `wait` holds the answer until it is `ready`. Only the seat that asked can read it.
        """
        return await request.poll(
            store.hint_channel(game_id),
            wait,
            lambda: hinting.look_up(request.context, request.user, game_id, hint),
            lambda found: found.status == "ready",
        )


class ReviewController(Controller):
    path = f"{GAME_PATH}/review"
    tags = ("reviews",)
    security = TOKEN_OPTIONAL

    @post(status_code=202, response_headers=[LOCATION], errors=[Code.GAME_NOT_OVER])
    async def request_review(self, request: ApiRequest, game_id: GameId) -> Response[Review]:
        """Ask the bot to review a game that is over.

        Read the answer at `Location`. It is computed once and kept with the game, so asking again
        is safe and costs nothing.
        """
        review = await reviewing.ask(
            request.context, request.user, game_id, lambda: request.charge(_REVIEWS)
        )
        return Response(review, headers={"location": f"/v1/games/{game_id}/review"})

    @get(errors=[Code.GAME_NOT_OVER])
    async def get_review(self, request: ApiRequest, game_id: GameId, wait: Wait = 0) -> Review:
        """Read a game's review.

        `wait` holds the answer until it is `ready`. It is not found until someone has asked for it.
        """
        return await request.poll(
            store.review_channel(game_id),
            wait,
            lambda: reviewing.look_up(request.context, request.user, game_id),
            lambda found: found.status == "ready",
        )
