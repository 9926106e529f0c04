"""Parameters that several controllers take."""

from typing import Annotated

from litestar.params import PathParameter, QueryParameter

from harmonies_engine import MAX_PLAYERS
from harmonies_service.features.games.wire.requests import PLAYER_OR_BOT_PATTERN
from harmonies_service.http.parameters import id_parameter

GAME_PATH = "/v1/games/{id:str}"
GameId = Annotated[str, id_parameter("game")]
SeatNumber = Annotated[
    int, PathParameter(name="n", ge=0, le=MAX_PLAYERS - 1, description="The seat.")
]
WithMoves = Annotated[bool, QueryParameter(description="Fill the game's `legal_moves`.")]
PlayerOrBotId = Annotated[str, id_parameter("player", pattern=PLAYER_OR_BOT_PATTERN)]
Around = Annotated[
    str | None,
    QueryParameter(
        pattern=PLAYER_OR_BOT_PATTERN,
        description="Without a `cursor`, give the page that holds this player, or a 404.",
    ),
]
