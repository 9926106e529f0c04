"""The game's material, and scoring without a stored game."""

from functools import cache

from harmonies_engine import ExplainedScore
from harmonies_service.api.catalog import Catalog, catalog
from harmonies_service.api.operation import Call, operation
from harmonies_service.api.replies import JSON, Document, Reply, encode, json_reply
from harmonies_service.games import loose_boards
from harmonies_service.settings import Settings


@operation("GET", "/v1/catalog", Catalog, token="ignored", etag=True)
async def get_catalog(call: Call[None, None]) -> Reply:
    """Read boards, tokens, cards, bot levels and limits."""
    return _catalog(call.context.settings).reply(call.headers.get(b"if-none-match"))


@operation("POST", "/v1/score", ExplainedScore, token="ignored")
async def score_board(call: Call[loose_boards.ScoreRequest, None]) -> Reply:
    """Score any board.

    Nothing is stored. It also serves people who play the physical game.
    """
    return json_reply(loose_boards.score_board(call.body))


@cache
def _catalog(settings: Settings) -> Document:
    return Document(encode(catalog(settings)), JSON, [(b"cache-control", b"public, max-age=3600")])
