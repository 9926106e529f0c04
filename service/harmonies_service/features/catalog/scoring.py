"""Scoring boards that belong to no stored game, such as those of a physical table."""

from harmonies_engine import (
    Board,
    ExplainedScore,
    HeldCard,
    Impossible,
    Player,
    SideName,
    Standings,
    explain,
    standings,
)
from harmonies_engine.scoring import check_cards
from harmonies_service.features.catalog.schemas import ScoreRequest, SheetBoard, SheetRequest
from harmonies_service.refusal import invalid


def score_board(request: ScoreRequest) -> ExplainedScore:
    player = _player(request, request.side, "")
    return explain(player.board, player.cards, request.mountain_scoring)


def score_sheet(request: SheetRequest) -> Standings:
    players = [_player(each, request.side, f"/boards/{n}") for n, each in enumerate(request.boards)]
    return standings(players, request.mountain_scoring)


def _player(sent: ScoreRequest | SheetBoard, side: SideName, at: str) -> Player:
    cards = tuple(HeldCard(card.id, card.placed) for card in sent.cards)
    try:
        board = Board.of(sent.board, side)
        check_cards(cards)
    except Impossible as error:
        raise invalid(at + error.pointer, error.detail, "impossible") from None
    return Player(board, cards)
