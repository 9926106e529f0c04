"""The network's estimate during play. Each board's lasting inputs are summed once, and cached."""

from typing import Annotated

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.chance import scramble
from harmonies_bot.kernels.features import LASTING, Wants, list_features, list_passing_features
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.network import (
    PART,
    ROW_SCALE,
    WIDE,
    Activations,
    Network,
    apply_head,
    load_part,
)
from harmonies_bot.kernels.node import Node
from harmonies_bot.kernels.records import Array, Int64, layout
from harmonies_bot.kernels.simd import store, to_floats
from harmonies_engine import CARD_LIMIT

MOST_CACHE_BITS = 14

_MULTIPLIERS = np.random.RandomState(0).randint(1 << 62, size=32, dtype=np.int64) | 1
_NO_SUMS = np.zeros(WIDE, np.int16)


class _KnownBoard:
    key: Int64
    wants: Annotated[Wants, layout(Wants)]
    sums: Annotated[Array, np.int16, WIDE]


class Estimator:
    """The memory of one network's estimates. Only 2**`cache_bits` of the boards are touched."""

    activations: Annotated[Activations, layout(Activations)]
    sums: Annotated[Array, np.int16, WIDE]
    cache_bits: Int64
    boards: Annotated[Array, layout(_KnownBoard), 1 << MOST_CACHE_BITS]


@kernel
def _board_key(node: Node) -> int:
    key = (node.cubes << 8 | node.spirit << 2 | node.spirit_placed << 1 | node.side) + 1
    for kind in range(t.KIND_COUNT):
        key += node.masks[kind] * _MULTIPLIERS[kind]
    for slot in range(CARD_LIMIT):
        left = node.cubes_left[slot]
        key += (node.cards[slot] << 3 | left) * (left > 0) * _MULTIPLIERS[t.KIND_COUNT + slot]
    return scramble(key)


@kernel
def _add_rows(rows: Array, features: Array, count: int, start: Array, sums: Array) -> None:
    a, b, c = load_part(start, 0), load_part(start, PART), load_part(start, 2 * PART)
    for index in range(count):
        row = features[index] * WIDE
        a = a + load_part(rows, row)
        b = b + load_part(rows, row + PART)
        c = c + load_part(rows, row + 2 * PART)
    store(sums, 0, a)
    store(sums, PART, b)
    store(sums, 2 * PART, c)


@kernel
def _learn_board(network: Network, node: Node, state: Activations, board: _KnownBoard) -> None:
    features, lasting = state.features, 0
    for index in range(list_features(node, 0, state.sketch, state.planes, board.wants, features)):
        features[lasting] = features[index]
        lasting += LASTING[features[index]]
    _add_rows(network.rows, features, lasting, _NO_SUMS, board.sums)


@kernel
def points_to_come(network: Network, estimator: Estimator, node: Node, symmetry: int) -> float:
    state, key = estimator.activations, _board_key(node)
    board = estimator.boards[key & (1 << estimator.cache_bits) - 1]
    if board.key != key:
        board.key = key
        _learn_board(network, node, state, board)
    count = list_passing_features(node, symmetry, state.planes, board.wants, state.features)
    _add_rows(network.rows, state.features, count, board.sums, estimator.sums)
    for at in range(0, WIDE, PART):
        store(state.sums, at, to_floats(load_part(estimator.sums, at)) * (1 / ROW_SCALE))
    return apply_head(network.head, state)
