"""The last resort: a player that needs nothing but the engine."""

from harmonies_engine import (
    EndTurn,
    Move,
    PlaceCube,
    PlaceToken,
    Position,
    TakeCard,
    TakeTokens,
)


def greedy_turn(position: Position) -> list[Move]:
    """The rest of the turn, one move at a time, each for the most points at once."""
    moves: list[Move] = []
    while True:
        move = _best_move(position)
        moves.append(move)
        if isinstance(move, EndTurn):
            return moves
        position = position.apply(move)


def _best_move(position: Position) -> Move:
    legal = position.legal_moves()
    for kind in (PlaceCube, TakeCard, TakeTokens, PlaceToken):
        if moves := [move for move in legal if isinstance(move, kind)]:
            return max(moves, key=lambda move: _promise(position.apply(move)))
    return legal[0]


def _promise(position: Position) -> int:
    player = position.player
    habitats = sum(bool(player.board.habitat_cells(card)) for card in player.unfinished())
    return position.score(position.seat).total + 4 * habitats
