"""The engine's action numbers and observation layout as arrays, which Numba freezes in."""

from itertools import combinations_with_replacement

import numpy as np

from harmonies_bot.kernels import moves
from harmonies_bot.kernels import tables as t
from harmonies_engine import (
    ACTIONS,
    COLORS,
    SIDES,
    ChooseSpirit,
    EndTurn,
    Move,
    PlaceCube,
    PlaceToken,
    TakeCard,
    TakeTokens,
    action_of,
    observations,
)
from harmonies_engine.actions import CELLS
from harmonies_engine.sides import Side
from harmonies_engine.tokens import GROWN

END_TURN = action_of(EndTurn())
PLAIN_END = moves.DISCARD + 1  # a kind of move that nodes do not log


def _parts(move: Move, side: Side) -> tuple[int, int, int] | None:
    """A move's kind, subject and cell as the kernels have them, if the side has that cell."""
    match move:
        case ChooseSpirit(card):
            return moves.CHOOSE_SPIRIT, t.CARD_IDS.index(card), 0
        case TakeTokens(space):
            return moves.TAKE_TOKENS, space, 0
        case TakeCard(card):
            return moves.TAKE_CARD, t.CARD_IDS.index(card), 0
        case PlaceToken(color, cell) if cell in side.bit:
            return moves.PLACE_TOKEN, COLORS.index(color), side.shift(*side.axial[cell])
        case PlaceCube(card, cell) if cell in side.bit:
            return moves.PLACE_CUBE, t.CARD_IDS.index(card), side.shift(*side.axial[cell])
        case EndTurn(discard):
            return (moves.DISCARD, t.CARD_IDS.index(discard), 0) if discard else (PLAIN_END, 0, 0)
    return None


def _actions() -> tuple[t.Table, t.Table]:
    parts = np.zeros((len(SIDES), len(ACTIONS), 3), np.int8)
    numbers = np.zeros((len(SIDES), PLAIN_END + 1, t.CARD_COUNT, t.LANES), np.int16)
    for index, side in enumerate(SIDES.values()):
        for action, move in enumerate(ACTIONS):
            if found := _parts(move, side):
                parts[index, action], numbers[index, *found] = found, action
    return parts, numbers


def _cell_starts() -> t.Table:
    starts = np.zeros((len(SIDES), t.LANES), np.int16)
    for index, side in enumerate(SIDES.values()):
        for cell, axial in side.axial.items():
            starts[index, side.shift(*axial)] = CELLS.index(cell) * observations.CELL_SIZE
    return starts


def _handfuls() -> t.Table:
    counts = np.zeros((t.HANDFUL_COUNT, len(COLORS)), np.int8)
    for size in range(4):
        for tokens in combinations_with_replacement(COLORS, size):
            number = t.HANDFUL_NUMBER[t.pack(tokens) % len(t.HANDFUL_NUMBER)]
            counts[number] = list(map(tokens.count, COLORS))
    return counts


HANDFULS = _handfuls()  # [a handful's number, color]
PARTS, ACTION = _actions()  # [side, action] and [side, kind, subject, cell]
GROWN_STACK = np.array([GROWN[color] for color in COLORS], np.int8)
CELL_START = _cell_starts()  # [side, cell], within a board's part of an observation
CUBE_PLANE = observations.CELL_SIZE - 1

_SOLO = observations.layout(1)
TO_MOVE, BOARD, CARDS = (_SOLO[f"{part}_0"].start for part in ("to_move", "cells", "cards"))
SEAT_SIZE = _SOLO["spaces"].start
# The rest counts from the end of the spaces, whose number varies.
REST_SIZE = observations.size(1) - _SOLO["spaces"].stop
HAND, ROW, DISCARDED, OFFER, BAG, DECK, TOOK_TOKENS, TOOK_CARD, LAST_ROUND = (
    part.start - _SOLO["spaces"].stop
    for part in _SOLO.values()
    if part.start >= _SOLO["spaces"].stop
)
