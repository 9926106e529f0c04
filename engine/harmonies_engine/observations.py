"""A position as a vector of small integers, as both environments give it. It needs NumPy.

The vector has a part for each seat, from the viewer's own onwards, and then one for the table.
`docs/environments.md` says what each number means.
"""

from itertools import accumulate, pairwise, product
from operator import getitem
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from harmonies_engine.actions import CELLS
from harmonies_engine.cards import ANIMALS, CARDS, SPIRITS
from harmonies_engine.position import MAX_PLAYERS, Position
from harmonies_engine.sides import SIDES, Side
from harmonies_engine.tokens import COLORS, STACKS

CELL_SIZE = len(STACKS) + 1  # which stack it holds, and whether it has a cube
HIGHEST = len(ANIMALS)  # no number in the vector is larger

_SEAT_PARTS = {"to_move": 1, "seat": 1, "cells": len(CELLS) * CELL_SIZE, "cards": len(CARDS)}
_CELL_START = {cell: CELL_SIZE * number for number, cell in enumerate(CELLS)}
_CARD_NUMBER = {card: number for number, card in enumerate(CARDS)}
_CUBE_FLAG = {cell: start + CELL_SIZE - 1 for cell, start in _CELL_START.items()}
_NO_CARDS, _NOTHING_ON_OFFER = bytes(len(CARDS)), bytes(len(ANIMALS) + len(CARDS))
_COUNTS = {  # of each color, for every handful
    tokens: bytes(map(tokens.count, COLORS))
    for n in range(4)
    for tokens in product(COLORS, repeat=n)
}
_INT8 = np.dtype(np.int8)
_SEATS = range(MAX_PLAYERS)
_SEATING = [[bytes((moves, seat)) for seat in _SEATS] for moves in (False, True)]
_ORDER = {n + 1: [(*_SEATS[first : n + 1], *_SEATS[:first]) for first in _SEATS] for n in _SEATS}

_AXIAL = np.array([(SIDES["A"].axial | SIDES["B"].axial)[cell] for cell in CELLS])
COLUMNS, ROWS = (_AXIAL - _AXIAL.min(axis=0)).T
"""Where each of CELLS lies in `planes`, so `grid[..., COLUMNS, ROWS]` lists a grid's cells."""


def layout(players: int) -> dict[str, slice]:
    """Where each part lies in the vector: `observation[..., layout(2)["hand"]]`.

    A seat's parts end in its distance from the viewer, so `cells_0` is the viewer's own board.
    """
    if not 1 <= players <= MAX_PLAYERS:
        raise ValueError(f"A game has 1 to {MAX_PLAYERS} players, not {players}.")
    sizes = {f"{part}_{n}": size for n in range(players) for part, size in _SEAT_PARTS.items()}
    sizes |= {
        "spaces": (3 if players == 1 else 5) * len(COLORS),
        "hand": len(COLORS),
        "row": len(ANIMALS),
        "discarded": len(ANIMALS),
        "offer": len(SPIRITS),
        "bag": len(COLORS),
    }
    sizes |= dict.fromkeys(("deck", "took_tokens", "took_card", "last_round"), 1)
    ends = zip(sizes, accumulate(sizes.values()), strict=True)
    return {name: slice(end - sizes[name], end) for name, end in ends}


def size(players: int) -> int:
    """The length of the vector."""
    return int(layout(players)["last_round"].stop)


_PLAYERS_BY_SIZE = {size(players): players for players in range(1, MAX_PLAYERS + 1)}


def observe(position: Position, seat: int | None = None) -> NDArray[np.int8]:
    """The vector of a seat, by default the one to move. This seats a trained policy anywhere."""
    players, mover = position.players, position.seat
    found = bytearray()
    for other in _ORDER[len(players)][mover if seat is None else seat]:
        board, cards = players[other].board, players[other].cards
        found += _SEATING[other == mover][other]
        start = len(found)
        found += b"".join(map(getitem, _CELL_FLAGS[board.side], board.codes))
        for cell, _ in board.cubes:
            found[start + _CUBE_FLAG[cell]] = 1
        start = len(found)
        found += _NO_CARDS
        for card in cards:
            found[start + _CARD_NUMBER[card.id]] = 1 + card.placed
    for tokens in (*position.spaces, position.hand):
        found += _COUNTS[tokens]
    start = len(found)
    found += _NOTHING_ON_OFFER
    for animal in position.row:
        found[start + _CARD_NUMBER[animal]] = 1
    for other_card in position.discarded + position.offer:  # Spirits are numbered after animals.
        found[start + len(ANIMALS) + _CARD_NUMBER[other_card]] = 1
    found.extend(position.bag)
    found.extend((position.deck, position.took_tokens, position.took_card, bool(position.trigger)))
    return np.frombuffer(found, _INT8)


def planes(observations: ArrayLike) -> NDArray[Any]:
    """The boards of one vector, or of any batch of them, as `[..., seat, plane, column, row]`.

    The grid is axial, so a 3x3 convolution sees a cell's six neighbours, and two cells besides.
    Places that are off the board are 0 in all 16 planes.
    """
    vectors = np.atleast_1d(observations)
    *batch, length = vectors.shape
    if not (players := _PLAYERS_BY_SIZE.get(length)):
        lengths = ", ".join(map(str, _PLAYERS_BY_SIZE))
        raise ValueError(f"An observation's length is one of {lengths}, not {length}.")
    parts = layout(players)
    grids = np.zeros((*batch, players, CELL_SIZE, COLUMNS.max() + 1, ROWS.max() + 1), vectors.dtype)
    for seat in range(players):
        cells = vectors[..., parts[f"cells_{seat}"]].reshape(*batch, len(CELLS), CELL_SIZE)
        grids[..., seat, :, :, :][..., COLUMNS, ROWS] = cells.swapaxes(-1, -2)
    return grids


def _cell_flags(side: Side) -> list[list[bytes]]:
    """By cell and stack: its flags, and the zeros of any cells after it that the side lacks."""
    starts = [*(_CELL_START[cell] for cell in side.cells), _SEAT_PARTS["cells"]]
    return [
        [(bytes(code) + b"\1").ljust(stop - start, b"\0") for code in range(len(STACKS))]
        for start, stop in pairwise(starts)
    ]


_CELL_FLAGS = {name: _cell_flags(side) for name, side in SIDES.items()}
