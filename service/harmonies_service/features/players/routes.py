"""Routes of lasting players."""

from litestar import Controller, post
from litestar.params import JSONBody

from harmonies_service.features.games import examples
from harmonies_service.features.players import creating
from harmonies_service.features.players.schemas import NewPlayer, Player
from harmonies_service.http.call import ThisCall, api_key_guard
from harmonies_service.http.openapi.names import example
from harmonies_service.http.rate_limits import Rate
from harmonies_service.settings import Settings

_NEW_PLAYERS = Rate("players", "new players from one address")


@example
def _player(_: Settings) -> Player:
    return Player(examples.GAME_ID[::-1], "Ada", examples.secret("player"))


class PlayersController(Controller):
    @post(
        "/v1/players",
        tags=["tables"],
        guards=[api_key_guard],
        idempotent=True,
        examples={"by_name": {"name": "Ada"}},
    )
    async def create_player(self, call: ThisCall, data: JSONBody[NewPlayer]) -> Player:
        """Get one lasting token for many games.

        Sent when creating, joining or matching, it is bound to that seat and can play it.
        """
        call.charge(_NEW_PLAYERS)
        return await creating.create_player(call.context, call.caller, data.name)
