"""Where a card's habitat stands, and how far it is from standing everywhere else."""

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.node import Node
from harmonies_bot.kernels.records import Array
from harmonies_bot.kernels.simd import (
    Vector,
    least,
    loader,
    minimum,
    store,
    to_uint16,
    where,
    where_equal,
)

PLANES_SIZE = (t.TERRAIN_COUNT + 1) * t.PLANE + t.PLANE_MARGIN

_load_cells, _load_margin = loader(t.LANES), loader(t.PLANE_MARGIN)
_CELL_BITS = 5
_IMPOSSIBLE = t.NEVER << t.NEED_TOKENS


@kernel
def cube_cells(node: Node, card: int) -> int:
    """The cells that could take a cube of this card now."""
    found = 0
    others = t.HABITAT_CELLS
    for turn in range(6):
        cells = -1
        for other in range(3):
            terrain = others[node.side, card, turn, other, 0]
            shift = others[node.side, card, turn, other, 1]
            cells &= node.masks[terrain] << t.PLANE_MARGIN >> t.PLANE_MARGIN + shift
        found |= cells
    return int(found & node.masks[t.CUBE_TERRAIN[card]] & ~node.cubes)


@kernel
def mark_margins(planes: Array) -> None:
    impossible = _load_margin(planes, 0) * 0 + _IMPOSSIBLE
    for terrain in range(t.TERRAIN_COUNT + 1):
        store(planes, terrain * t.PLANE, impossible)


@kernel
def survey(node: Node, planes: Array) -> None:
    """Fill `planes` with what every cell needs to become each terrain."""
    impossible = _load_cells(planes, 0) * 0 + _IMPOSSIBLE
    kinds = where(~t.EVERYWHERE[node.side], t.KIND_COUNT, _load_cells(node.kinds, 0))
    free_kinds = where(node.cubes, t.KIND_COUNT, kinds)
    for terrain in range(t.TERRAIN_COUNT):
        needs = where_equal(kinds, terrain, 0, impossible)
        for way in range(t.WAYS_TO_BUILD.shape[1]):
            base, need = t.WAYS_TO_BUILD[terrain, way, 0], t.WAYS_TO_BUILD[terrain, way, 1]
            if need:
                needs = where_equal(free_kinds, base, need, needs)
        store(planes, terrain * t.PLANE + t.PLANE_MARGIN, needs)


@kernel
def habitat_sites(node: Node, planes: Array, card: int) -> Vector:
    """A site for each cell: the least need to settle the card there, then the cell itself."""
    offsets, side = t.HABITAT_OFFSETS, node.side
    own = _load_cells(planes, t.CUBE_TERRAIN[card] * t.PLANE + t.PLANE_MARGIN)
    others = own * 0 + _IMPOSSIBLE
    for turn in range(6):
        others = minimum(
            others,
            _load_cells(planes, offsets[side, card, turn, 0])
            + _load_cells(planes, offsets[side, card, turn, 1])
            + _load_cells(planes, offsets[side, card, turn, 2]),
        )
    needs = where(node.cubes, _IMPOSSIBLE, own) + others
    return to_uint16(needs) * t.LANES + _load_cells(t.LANE_NUMBERS, 0)


@kernel
def next_site(sites: Vector, previous: int) -> int:
    """The best site after `previous`. No two are equal, since each names its cell."""
    floor = previous + 1
    site: int = least(sites - floor) + floor  # those below the floor wrap round to huge numbers
    return site


@kernel
def tokens_needed(site: int) -> int:
    return min(site >> _CELL_BITS + t.NEED_TOKENS, t.NEVER)


@kernel
def empties_needed(site: int) -> int:
    """Up to 3, and 0 for a site that can never be built."""
    return min(site >> _CELL_BITS & 7, 3) * (tokens_needed(site) < t.NEVER)


@kernel
def site_cell(site: int) -> int:
    return site & t.LANES - 1


@kernel
def best_rotation(node: Node, planes: Array, card: int, cell: int) -> int:
    offsets, side = t.HABITAT_OFFSETS, node.side
    best = 1 << 16
    for turn in range(6):
        need = 0
        for other in range(3):
            # An unsigned index spares Numba's check for a negative one.
            need += planes[np.uint64(offsets[side, card, turn, other] + cell)]
        best = min(best, need << 3 | turn)
    return best & 7


@kernel
def colors_needed(node: Node, planes: Array, card: int, cell: int) -> int:
    """The tokens, packed, that would complete the habitat on a cell where that can be done."""
    others, turn = t.HABITAT_CELLS, best_rotation(node, planes, card, cell)
    colors: int = t.MISSING_COLORS[t.CUBE_TERRAIN[card], node.kinds[cell]]
    for other in range(3):
        terrain = others[node.side, card, turn, other, 0]
        kind = node.kinds[cell + others[node.side, card, turn, other, 1]]
        colors += t.MISSING_COLORS[terrain, kind] * (other + 1 < t.HABITAT_SIZE[card])
    return colors
