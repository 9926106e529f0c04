"""Routes for the game's material, and for scoring without a stored game."""

from functools import cache

import msgspec
from litestar import Controller, Response, get, post
from litestar.datastructures import State
from litestar.params import JSONBody
from msgspec.structs import replace

from harmonies_engine import ExplainedScore
from harmonies_service.features.catalog import scoring
from harmonies_service.features.catalog.listing import catalog
from harmonies_service.features.catalog.schemas import Catalog, ScoreRequest
from harmonies_service.http.openapi.names import example
from harmonies_service.http.pages import etag_of
from harmonies_service.settings import Settings

_BOARD = {
    "board": {"a1": ["brown", "green"], "c2": ["blue"], "c3": ["blue"], "c4": ["blue"]},
    "cards": [{"id": "otter", "placed": 1}],
}


@example
def _score(_: Settings) -> ExplainedScore:
    return scoring.score_board(msgspec.convert(_BOARD, ScoreRequest))


@example
def _short_catalog(settings: Settings) -> Catalog:
    whole = catalog(settings)
    cards = replace(whole.cards, animals=whole.cards.animals[:1], spirits=whole.cards.spirits[:1])
    sides = [replace(side, cells=side.cells[:1]) for side in whole.sides]
    return replace(whole, sides=sides, stacks=whole.stacks[:2], cards=cards)


@cache
def _tagged_catalog(settings: Settings) -> tuple[Catalog, str]:
    return catalog(settings), etag_of(msgspec.json.encode(catalog(settings)))


class CatalogController(Controller):
    tags = ("reference",)

    @get("/v1/catalog", conditional=True)
    async def get_catalog(self, state: State) -> Response[Catalog]:
        """Read boards, tokens, cards, bot levels and limits."""
        content, etag = _tagged_catalog(state.settings)
        # CORS headers come only with an Origin, so a shared cache must tell the two apart.
        headers = {"etag": etag, "cache-control": "public, max-age=3600", "vary": "Origin"}
        return Response(content, headers=headers)

    @post("/v1/score", status_code=200, examples={"tree_and_river": _BOARD})
    async def score_board(self, data: JSONBody[ScoreRequest]) -> ExplainedScore:
        """Score any board.

        Nothing is stored. It also serves people who play the physical game.
        """
        return scoring.score_board(data)
