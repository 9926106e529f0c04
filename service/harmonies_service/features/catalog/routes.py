"""Routes for the game's material, and for scoring without a stored game."""

from functools import cache
from typing import Annotated

import msgspec
from litestar import Controller, Response, get, post
from litestar.datastructures import State
from litestar.params import JSONBody, QueryParameter
from msgspec.structs import replace

from harmonies_engine import ExplainedScore, Standings
from harmonies_service.features.catalog import scoring
from harmonies_service.features.catalog.listing import catalog
from harmonies_service.features.catalog.schemas import Catalog, Language, ScoreRequest, SheetRequest
from harmonies_service.http.middleware import conditional_get
from harmonies_service.http.pages import etag_of
from harmonies_service.settings import Settings

_BOARD = {
    "board": {"a1": ["brown", "green"], "c2": ["blue"], "c3": ["blue"], "c4": ["blue"]},
    "cards": [{"id": "otter", "placed": 1}],
}
_SHEET = {"boards": [_BOARD, {"board": {"b1": ["yellow"], "b2": ["yellow"]}}]}


def _score(_: Settings) -> ExplainedScore:
    return scoring.score_board(msgspec.convert(_BOARD, ScoreRequest))


def _standings(_: Settings) -> Standings:
    return scoring.score_sheet(msgspec.convert(_SHEET, SheetRequest))


def _short_catalog(settings: Settings) -> Catalog:
    whole = catalog(settings)
    cards = replace(whole.cards, animals=whole.cards.animals[:1], spirits=whole.cards.spirits[:1])
    sides = [replace(side, cells=side.cells[:1]) for side in whole.sides]
    return replace(whole, sides=sides, stacks=whole.stacks[:2], cards=cards)


@cache
def _tagged_catalog(settings: Settings, lang: Language) -> tuple[Catalog, str]:
    content = catalog(settings, lang)
    return content, etag_of(msgspec.json.encode(content))


EXAMPLES = [_score, _standings, _short_catalog]


class CatalogController(Controller):
    tags = ("reference",)

    @get("/v1/catalog", middleware=[conditional_get])
    async def get_catalog(
        self,
        state: State,
        lang: Annotated[Language, QueryParameter(description="For the cards' names.")] = "en",
    ) -> Response[Catalog]:
        """Read boards, tokens, cards, point scales, bot levels and limits."""
        content, etag = _tagged_catalog(state.settings, lang)
        # CORS headers come only with an Origin, so a shared cache must tell the two apart.
        headers = {"etag": etag, "cache-control": "public, max-age=3600", "vary": "Origin"}
        return Response(content, headers=headers)

    @post("/v1/score", status_code=200, examples={"tree_and_river": _BOARD})
    async def score_board(self, data: JSONBody[ScoreRequest]) -> ExplainedScore:
        """Score any board.

        Nothing is stored. It also serves people who play the physical game.
        """
        return scoring.score_board(data)

    @post("/v1/score/sheet", status_code=200, examples={"two_boards": _SHEET})
    async def score_table(self, data: JSONBody[SheetRequest]) -> Standings:
        """Score and rank one to four boards.

        Nothing is stored. A single board is a solo game, and earns suns.
        """
        return scoring.score_sheet(data)
