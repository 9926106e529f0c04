"""A greedy plan for the held cards, which shows where they help or hinder one another."""

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.habitats import best_rotation, habitat_sites, survey, tokens_needed
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.node import Node
from harmonies_bot.kernels.records import Array
from harmonies_bot.kernels.simd import least
from harmonies_engine import CARD_LIMIT

_TOO_HARD = 10_000


def _effort() -> Array:
    """Tokens for each point, by card, cubes left and tokens needed. A spirit counts as 8 points."""
    gains = t.CUBE_GAIN.astype(np.int64)
    gains[t.ANIMAL_COUNT :] = 8
    effort: Array = (2 * np.arange(t.NEVER + 1) + 1) * 1000 // (gains[:, :, None] + 2)
    effort[:, :, t.NEVER] = _TOO_HARD
    return effort.astype(np.int16)


_EFFORT = _effort()


@kernel
def cheapest_cube(node: Node, planes: Array) -> tuple[int, int]:
    """The slot and the site of the cube with the most points for its tokens. Slot -1 if none."""
    best = _TOO_HARD << 18
    for slot in range(CARD_LIMIT):
        card, left = node.cards[slot], node.cubes_left[slot]
        if left:
            site = least(habitat_sites(node, planes, card))
            best = min(best, _EFFORT[card, left, tokens_needed(site)] << 18 | site << 2 | slot)
    return (best & 3 if best >> 18 < _TOO_HARD else -1), best >> 2 & 0xFFFF


@kernel
def _pretend(node: Node, cell: int, kind: int) -> int:
    colors: int = t.MISSING_COLORS[kind, node.kinds[cell]]
    node.masks[node.kinds[cell]] ^= 1 << cell
    node.masks[kind] |= 1 << cell
    node.kinds[cell] = kind
    return colors


@kernel
def pretend_settled(node: Node, planes: Array, slot: int, cell: int) -> int:
    """Build the card's habitat on the cell in its cheapest rotation, and settle it there.

    Returns the tokens that this takes, packed.
    """
    card, side = node.cards[slot], node.side
    turn = best_rotation(node, planes, card, cell)
    colors = _pretend(node, cell, t.CUBE_TERRAIN[card])
    for other in range(3):
        shift = t.HABITAT_CELLS[side, card, turn, other, 1]
        colors += _pretend(node, cell + shift, t.HABITAT_CELLS[side, card, turn, other, 0])
    node.cubes |= 1 << cell
    node.cubes_left[slot] -= 1
    survey(node, planes)
    return colors
