"""The network's estimate during play. Each board's lasting inputs are summed once, and cached."""

from typing import Annotated

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.chance import scramble
from harmonies_bot.kernels.features import (
    LASTING,
    MOST_PASSING,
    Wants,
    list_features,
    list_passing_features,
)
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
from harmonies_bot.kernels.simd import differing, loader, lowest_bit, store, to_floats
from harmonies_engine import CARD_LIMIT

MOST_CACHE_BITS = 14

_MULTIPLIERS = np.random.RandomState(0).randint(1 << 62, size=32, dtype=np.int64) | 1
_load_passing = loader(MOST_PASSING)


class _KnownBoard:
    key: Int64
    wants: Annotated[Wants, layout(Wants)]
    sums: Annotated[Array, np.int16, WIDE]


class _RunningSum:
    """The sum of the rows of the last estimate's passing inputs. `used` has a bit for each."""

    sums: Annotated[Array, np.int16, WIDE]
    features: Annotated[Array, np.uint16, MOST_PASSING]
    used: Int64


class Estimator:
    """The memory of one network's estimates. Only 2**`cache_bits` of the boards are touched."""

    activations: Annotated[Activations, layout(Activations)]
    passing: Annotated[Array, layout(_RunningSum), 2]  # of the mover, and of the seat that waits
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
def _add_rows(rows: Array, features: Array, count: int, sums: Array) -> None:
    a = b = c = load_part(sums, 0) * 0
    for index in range(count):
        row = features[index] * WIDE
        a = a + load_part(rows, row)
        b = b + load_part(rows, row + PART)
        c = c + load_part(rows, row + 2 * PART)
    store(sums, 0, a)
    store(sums, PART, b)
    store(sums, 2 * PART, c)


@kernel
def _change_rows(rows: Array, features: Array, count: int, running: _RunningSum) -> None:
    """Read only the rows that change, since one node shares most inputs with the next."""
    listed, used, sums = _load_passing(features, 0), (2 << count - 1) - 1, running.sums
    kept = used & running.used & ~differing(listed, _load_passing(running.features, 0))
    came, went = used & ~kept, running.used & ~kept
    a, b, c = load_part(sums, 0), load_part(sums, PART), load_part(sums, 2 * PART)
    while came:
        row = features[lowest_bit(came)] * WIDE
        came &= came - 1
        a = a + load_part(rows, row)
        b = b + load_part(rows, row + PART)
        c = c + load_part(rows, row + 2 * PART)
    while went:
        row = running.features[lowest_bit(went)] * WIDE
        went &= went - 1
        a = a - load_part(rows, row)
        b = b - load_part(rows, row + PART)
        c = c - load_part(rows, row + 2 * PART)
    store(sums, 0, a)
    store(sums, PART, b)
    store(sums, 2 * PART, c)
    store(running.features, 0, listed)
    running.used = used


@kernel
def _learn_board(network: Network, node: Node, state: Activations, board: _KnownBoard) -> None:
    features, lasting = state.features, 0
    for index in range(list_features(node, 0, state.sketch, state.planes, board.wants, features)):
        features[lasting] = features[index]
        lasting += LASTING[features[index]]
    _add_rows(network.rows, features, lasting, board.sums)


@kernel
def points_to_come(network: Network, estimator: Estimator, node: Node, symmetry: int) -> float:
    state, key = estimator.activations, _board_key(node)
    board = estimator.boards[key & (1 << estimator.cache_bits) - 1]
    if board.key != key:
        board.key = key
        _learn_board(network, node, state, board)
    count = list_passing_features(node, symmetry, state.planes, board.wants, state.features)
    passing = estimator.passing[int(node.waiting)]
    _change_rows(network.rows, state.features, count, passing)
    for at in range(0, WIDE, PART):
        sums = load_part(board.sums, at) + load_part(passing.sums, at)
        store(state.sums, at, to_floats(sums) * (1 / ROW_SCALE))
    return apply_head(network.head, state)
