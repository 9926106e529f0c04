"""Parameters that several controllers take."""

from typing import Annotated

from litestar.params import PathParameter, QueryParameter

from harmonies_service.storage.keys import ID_PATTERN

GAME_PATH = "/v1/games/{id:str}"
GameId = Annotated[
    str, PathParameter(name="id", pattern=f"^{ID_PATTERN}$", description="The game's `id`.")
]
WithMoves = Annotated[bool, QueryParameter(description="Fill the game's `legal_moves`.")]
