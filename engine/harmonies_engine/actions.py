"""A number for every move, for learning code. No release changes these numbers."""

from typing import get_args

from harmonies_engine.cards import ANIMALS, CARDS, SPIRITS
from harmonies_engine.moves import (
    ChooseSpirit,
    EndTurn,
    Move,
    PlaceCube,
    PlaceToken,
    TakeCard,
    TakeTokens,
)
from harmonies_engine.sides import Cell
from harmonies_engine.tokens import COLORS

CELLS: tuple[Cell, ...] = get_args(Cell)  # of both sides

ACTIONS: tuple[Move, ...] = (
    *(ChooseSpirit(card) for card in SPIRITS),
    *(TakeTokens(space) for space in range(5)),
    *(TakeCard(card) for card in ANIMALS),
    *(PlaceToken(color, cell) for color in COLORS for cell in CELLS),
    *(PlaceCube(card, cell) for card in CARDS for cell in CELLS),
    EndTurn(),
    *(EndTurn(card) for card in ANIMALS),
)
NUMBERS = {move: number for number, move in enumerate(ACTIONS)}


def action_of(move: Move) -> int:
    """The move's number, so that `ACTIONS[action_of(move)] == move`."""
    return NUMBERS[move]
