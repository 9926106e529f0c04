"""Scoring a board that belongs to no stored game, such as one from a physical table."""

from typing import Annotated

from msgspec import Meta

from harmonies_engine import (
    CARDS,
    Board,
    CardId,
    Cell,
    Color,
    ExplainedScore,
    HeldCard,
    Impossible,
    MountainScoring,
    SideName,
    explain,
)
from harmonies_service.games.refusal import invalid
from harmonies_service.games.setup import Request


class ScoredCard(Request, frozen=True):
    """A card, and how many of its cubes stand on the board."""

    id: CardId
    placed: Annotated[int, Meta(ge=0)]


class ScoreRequest(Request, frozen=True):
    """A board, with each stack bottom first, and the cards that go with it."""

    board: dict[Cell, tuple[Color, ...]]
    side: SideName = "A"
    mountain_scoring: MountainScoring = "standard"
    cards: Annotated[tuple[ScoredCard, ...], Meta(max_length=len(CARDS))] = ()


def score_board(request: ScoreRequest) -> ExplainedScore:
    cards = [HeldCard(card.id, card.placed) for card in request.cards]
    try:
        return explain(Board.of(request.board, request.side), cards, request.mountain_scoring)
    except Impossible as error:
        raise invalid(error.pointer, error.detail) from None
