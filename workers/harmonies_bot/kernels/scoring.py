"""The score of a node. Groups are costly, so a node keeps them and recounts only on a change."""

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.node import Node
from harmonies_bot.kernels.simd import bit_count
from harmonies_engine.scoring import river_points

_RIVER_POINTS = np.array([river_points(length) for length in range(t.LANES)])
_CUBE_TIE_BREAK = 0.01


@kernel
def around(side: int, cells: int) -> int:
    """The cells that touch one of `cells`."""
    stride = t.STRIDE[side]
    pairs = cells | cells << 1
    near = pairs << stride - 1 | pairs >> stride | cells << 1 | cells >> 1
    return int(near & t.EVERYWHERE[side])


@kernel
def _first_group(side: int, cells: int) -> int:
    group, more = 0, cells & -cells
    while more:
        group |= more
        more = around(side, group) & cells & ~group
    return group


@kernel
def _count_groups(side: int, cells: int) -> int:
    groups = 0
    while cells:
        cells ^= _first_group(side, cells)
        groups += 1
    return groups


@kernel
def recount_fields(node: Node) -> None:
    fields = node.masks[t.FIELD]
    node.fields = _count_groups(node.side, fields & around(node.side, fields))


@kernel
def recount_water(node: Node) -> None:
    water = node.masks[t.WATER]
    if node.side:
        node.water = _count_groups(node.side, t.EVERYWHERE[node.side] & ~water)
        return
    node.water = node.river_ends = 0
    sources = water
    while sources:
        source = sources & -sources
        sources ^= source
        length, ring, dry = 0, source, water
        while ring:
            length += 1
            dry ^= ring
            ring = around(node.side, ring) & dry
        if length > node.water:
            node.water, node.river_ends = length, source
        elif length == node.water:
            node.river_ends |= source


@kernel
def color_variety(node: Node) -> tuple[int, int]:
    """The cells whose neighbours show at least two colors, and those with at least three."""
    masks = node.masks
    one = two = three = 0
    for tops in (  # each is an int64, as a tuple that is looped over must be of one type
        masks[t.WATER] | 0,
        masks[t.FIELD] | 0,
        masks[t.MOUNTAIN1] | masks[t.MOUNTAIN2] | masks[t.MOUNTAIN3],
        masks[t.TREE1] | masks[t.TREE2] | masks[t.TREE3],
        masks[t.BROWN1] | masks[t.BROWN2],
        masks[t.BUILDING] | masks[t.RED1],
    ):
        near = around(node.side, tops)
        one, two, three = one | near, two | one & near, three | two & near
    return two, three


@kernel
def spirit_points(node: Node) -> int:
    """What the node's spirit scores, or would score with its cube placed."""
    points = 0
    grouped = t.SPIRIT_GROUP_OF[node.spirit]
    if grouped < 0:
        for terrain in range(t.TERRAIN_COUNT):
            points += t.SPIRIT_PER_CELL[node.spirit, terrain] * bit_count(node.masks[terrain])
        return points
    cells = node.masks[grouped]
    while cells:
        group = _first_group(node.side, cells)
        cells ^= group
        points += t.SPIRIT_BY_SIZE[node.spirit, min(bit_count(group), 3)]
    return points


@kernel
def score(node: Node) -> int:
    masks = node.masks
    points = node.animal_points + 5 * node.fields
    points += 5 * node.water if node.side else _RIVER_POINTS[node.water]
    points += bit_count(masks[t.TREE1]) + 3 * bit_count(masks[t.TREE2])
    points += 7 * bit_count(masks[t.TREE3])
    ranges = around(node.side, masks[t.MOUNTAIN1] | masks[t.MOUNTAIN2] | masks[t.MOUNTAIN3])
    points += bit_count(masks[t.MOUNTAIN1] & ranges)
    points += (2 if node.linear_mountains else 3) * bit_count(masks[t.MOUNTAIN2] & ranges)
    points += (3 if node.linear_mountains else 7) * bit_count(masks[t.MOUNTAIN3] & ranges)
    points += 5 * bit_count(masks[t.BUILDING] & color_variety(node)[1])
    return points + spirit_points(node) if node.spirit_placed else points


@kernel
def standing(node: Node) -> float:
    """The score, with the cubes that break a tie as hundredths."""
    return score(node) + _CUBE_TIE_BREAK * bit_count(node.cubes)
