"""The games in play that this process last read or wrote, each with its bytes.

It saves a read the decoding, and a move a round trip. Nothing here is taken on trust: whoever uses
a game has Redis confirm its bytes. So a write may be noted before it lands, or without landing.
"""

from typing import NamedTuple

from harmonies_service.features.games.model.game import StoredGame

MOST = 2000  # about 15 MB


class Recent(NamedTuple):
    state: bytes
    game: StoredGame  # Requests share it, so only a copy may be changed.


_games: dict[str, Recent] = {}
get = _games.get


def note(state: bytes, game: StoredGame) -> None:
    if game.status != "playing":
        _games.pop(game.id, None)
        return
    if len(_games) >= MOST and game.id not in _games:
        _games.clear()
    _games[game.id] = Recent(state, game)
