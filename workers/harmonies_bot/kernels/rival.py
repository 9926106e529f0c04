"""What a turn does to the next seat: the tokens and cards that it leaves, and the time."""

from typing import Annotated

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.chance import scramble
from harmonies_bot.kernels.estimator import Estimator, points_to_come
from harmonies_bot.kernels.features import turns_left
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.network import Network
from harmonies_bot.kernels.node import NODE, SPACES, Node
from harmonies_bot.kernels.records import Array, Int64
from harmonies_bot.kernels.simd import bit_count, copy
from harmonies_engine.layout import FULL_BOARD_EMPTY_CELLS

RIVALRY = 0.8  # the share of the next seat's points that counts against a turn, with two seats
_CACHE_SIZE = 256


class Rival:
    """The next seat, and its estimates. A turn has only a few dozen ways to affect it."""

    before: Annotated[Node, NODE]  # what it sees as the turn begins
    after: Annotated[Node, NODE]
    keys: Annotated[Array, np.int64, _CACHE_SIZE]
    estimates: Annotated[Array, np.float32, _CACHE_SIZE]
    salt: Int64  # changes with every search, so `keys` never needs clearing


@kernel
def _empties_at_turn_end(node: Node) -> int:
    """A guess while tokens are in hand: two of three fill a cell, but none ends the game."""
    empties = bit_count(node.masks[t.EMPTY])
    return max(empties - (2 * node.hand_size + 1) // 3, min(empties, FULL_BOARD_EMPTY_CELLS + 1))


@kernel
def wait_for_turn(rival: Rival, node: Node) -> None:
    """Set `rival.after` to what the next seat sees when the turn of `node` has ended."""
    waiting, empties = rival.after, _empties_at_turn_end(node)
    copy(waiting, rival.before)
    waiting.waiting, waiting.row = True, node.row
    for space in range(SPACES):
        waiting.spaces[space] = node.spaces[space]
    waiting.turns_left = turns_left(node) + (waiting.seat > node.seat)
    if waiting.seat > node.seat:
        waiting.empties_before = min(waiting.empties_before, empties)
    else:
        waiting.empties_after = min(waiting.empties_after, empties)


@kernel
def rival_to_come(
    network: Network, estimator: Estimator, rival: Rival, node: Node, symmetry: int
) -> float:
    """The points that the next seat has yet to make after the turn of `node`."""
    tokens = 0
    for space in range(SPACES):
        tokens += node.spaces[space]
    key = scramble((tokens << 5 | _empties_at_turn_end(node)) << 32 | node.row) ^ rival.salt
    place = key & _CACHE_SIZE - 1
    if rival.keys[place] != key:
        wait_for_turn(rival, node)
        rival.keys[place], rival.estimates[place] = key, 0
        if turns_left(rival.after):
            rival.estimates[place] = points_to_come(network, estimator, rival.after, symmetry)
    estimate: float = rival.estimates[place]
    return estimate
