"""Routes that ask the bot for advice."""

from typing import Annotated, get_args

from litestar import Controller, Response, get, post
from litestar.params import JSONBody, PathParameter

from harmonies_engine import BotLevel
from harmonies_service.features.analysis import hinting, store
from harmonies_service.features.analysis.schemas import Hint, NewHint
from harmonies_service.features.games import examples
from harmonies_service.features.games.routes.parameters import GAME_PATH, GameId
from harmonies_service.http.call import TOKEN_REQUIRED, ThisCall, Wait
from harmonies_service.http.openapi.headers import LOCATION
from harmonies_service.http.openapi.names import example
from harmonies_service.http.rate_limits import Rate
from harmonies_service.refusal import Code
from harmonies_service.settings import Settings

_HINTS = Rate("hints", "hints from one address")
_SEAT_HINTS = Rate("seat_hints", "hints for one seat")
_HINT_ID = f"^([0-9]{{1,9}})-({'|'.join(get_args(BotLevel))})$"


@example
def _hint(settings: Settings) -> Hint:
    change = examples.new_game(settings)
    return hinting.view(change.game.version, "easy", examples.play_turn(change))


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
        self, call: ThisCall, game_id: GameId, data: JSONBody[NewHint]
    ) -> Response[Hint]:
        """Ask how the bot would finish this turn.

        Read the answer at `Location`. Asking does not change the game, and no other seat learns of
        it.
        """

        def charge(seat: int) -> None:
            call.charge(_SEAT_HINTS, f"{game_id}:{seat}")
            call.charge(_HINTS)

        hint = await hinting.ask(call.context, call.caller, game_id, data.level, charge)
        return Response(hint, headers={"location": f"/v1/games/{game_id}/hints/{hint.id}"})

    @get("/{hint:str}", errors=[Code.FORBIDDEN])
    async def get_hint(
        self,
        call: ThisCall,
        game_id: GameId,
        hint: Annotated[str, PathParameter(pattern=_HINT_ID, description="The hint's `id`.")],
        wait: Wait = 0,
    ) -> Hint:
        """Read a hint.

        `wait` holds the answer until it is `ready`. Only the seat that asked can read it.
        """
        return await call.poll(
            store.hint_channel(game_id),
            wait,
            lambda: hinting.look_up(call.context, call.caller, game_id, hint),
            lambda found: found.status == "ready",
        )
