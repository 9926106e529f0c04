"""Scoring a board that belongs to no stored game, such as one from a physical table."""

from harmonies_engine import Board, ExplainedScore, HeldCard, Impossible, explain
from harmonies_service.features.catalog.schemas import ScoreRequest
from harmonies_service.refusal import invalid


def score_board(request: ScoreRequest) -> ExplainedScore:
    cards = [HeldCard(card.id, card.placed) for card in request.cards]
    try:
        return explain(Board.of(request.board, request.side), cards, request.mountain_scoring)
    except Impossible as error:
        raise invalid(error.pointer, error.detail) from None
