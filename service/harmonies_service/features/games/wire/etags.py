"""A game's ETag.

A Redis that loses writes can reach a version again by other moves. So a history is named by its
version and the time of its last event.
"""

from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.http.middleware import entity_tags
from harmonies_service.refusal import Code, Refusal


def etag(game: StoredGame, seat: int | None, with_moves: bool) -> str:
    return f'{_history(game)}{"x" if seat is None else seat}{"m" * with_moves}"'


def require_match(game: StoredGame, if_match: str | None) -> None:
    """The tag of any view of this history matches."""
    if if_match is None:
        return
    if not any(tag == "*" or tag.startswith(_history(game)) for tag in entity_tags(if_match)):
        raise Refusal(
            Code.PRECONDITION_FAILED,
            "`If-Match` is not this game's ETag, with its quotes. Read the game again.",
            version=game.version,
        )


def _history(game: StoredGame) -> str:
    return f'"{game.version}-{game.updated_at:x}-'
