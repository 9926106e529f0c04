"""The engine's boards and cards as arrays, which Numba freezes into the kernels.

A cell is its bit in the engine's masks. An animal is 0 to 31 and a spirit 32 to 41. Up to seven
tokens of each color pack into one integer, three bits a color.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement, count
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from harmonies_engine import (
    CARDS,
    COLORS,
    CUBES,
    SIDES,
    STACK_TERRAINS,
    SUPPLY,
    Animal,
    Color,
    Spirit,
    Stack,
    Terrain,
)
from harmonies_engine.cards import HabitatCell, PerCell
from harmonies_engine.sides import Side

Table = NDArray[Any]

LANES = 32  # the cells of either side fit in this many bits
BLUE, GRAY, BROWN, GREEN, YELLOW, RED = range(6)
COLOR_BITS = 3

# A stack's kind is its terrain, or one of the four stacks that have none.
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
WATER, FIELD, MOUNTAIN1, MOUNTAIN2, MOUNTAIN3, TREE1, TREE2, TREE3, BUILDING = range(9)
EMPTY, BROWN1, BROWN2, RED1 = range(9, 13)
TERRAIN_COUNT, KIND_COUNT = 9, 13
_BARE_STACKS: tuple[Stack, ...] = ((), ("brown",), ("brown", "brown"), ("red",))
KIND_OF = {
    stack: TERRAINS.index(terrain) if terrain else EMPTY + _BARE_STACKS.index(stack)
    for stack, terrain in STACK_TERRAINS.items()
}

CARD_IDS = tuple(CARDS)
ANIMAL_COUNT, CARD_COUNT, MOST_CUBES = 32, len(CARDS), max(CUBES.values())
HIDDEN_SPIRIT = -1  # in a rival's offer

# A need is a byte: tokens to place, then three bits for the empty cells that they fill.
NEED_TOKENS = 3
NEVER = 7  # no habitat takes more than six tokens

# Each terrain has a plane of needs, one for each cell, with margins that can never be built on.
PLANE, PLANE_MARGIN = 48, 16


def pack(colors: Iterable[Color]) -> int:
    return sum(1 << COLOR_BITS * COLORS.index(color) for color in colors)


def _grown() -> Table:
    table = np.full((len(COLORS), KIND_COUNT), -1, np.int8)
    for stack, kind in KIND_OF.items():
        if stack:
            table[COLORS.index(stack[-1]), KIND_OF[stack[:-1]]] = kind
    return table


def _ways_to_build() -> tuple[Table, Table]:
    """For each terrain: pairs of a kind that can grow into it and the need; the missing colors."""
    ways: dict[tuple[int, int], int] = {}
    colors = np.zeros((TERRAIN_COUNT, KIND_COUNT), np.int32)
    for stack, terrain in STACK_TERRAINS.items():
        for height in range(len(stack) if terrain else 0):
            way, missing = (KIND_OF[stack], KIND_OF[stack[:height]]), stack[height:]
            ways[way] = len(missing) << NEED_TOKENS | (height == 0)
            # Three colors can carry a building, so only its roof is certain.
            colors[way] = pack(missing[-1:] if terrain == "building" else missing)
    pairs = np.zeros((TERRAIN_COUNT, 4, 2), np.int64)
    for built in range(TERRAIN_COUNT):
        bases = [(base, need) for (grown, base), need in ways.items() if grown == built]
        pairs[built, : len(bases)] = bases
    return pairs, colors


def _rotations(side: Side, habitat: tuple[HabitatCell, ...]) -> list[list[tuple[int, int]]]:
    """For each rotation, the terrain and shift of every cell but the cube's."""
    rotations = []
    for _ in range(6):
        rotations.append([(TERRAINS.index(c.terrain), side.shift(c.q, c.r)) for c in habitat[1:]])
        habitat = tuple(HabitatCell(-c.r, c.q + c.r, c.terrain) for c in habitat)
    return rotations


def _habitats() -> tuple[Table, Table]:
    """Every habitat padded to four cells: as terrains and shifts, and as offsets into planes."""
    cells = np.zeros((len(SIDES), CARD_COUNT, 6, 3, 2), np.int8)
    nothing_needed = TERRAIN_COUNT * PLANE + PLANE_MARGIN
    offsets = np.full(cells.shape[:-1], nothing_needed, np.int16)
    for side_index, side in enumerate(SIDES.values()):
        for card_index, card in enumerate(CARDS.values()):
            for turn, others in enumerate(_rotations(side, card.habitat)):
                cells[side_index, card_index, turn] = (others * 3)[:3]
                offsets[side_index, card_index, turn, : len(others)] = [
                    terrain * PLANE + PLANE_MARGIN + shift for terrain, shift in others
                ]
    return cells, offsets


def _cube_gains() -> Table:
    table = np.zeros((CARD_COUNT, MOST_CUBES + 1), np.int8)
    for index, card in enumerate(CARDS.values()):
        if isinstance(card, Animal):
            table[index, 1 : len(card.points) + 1] = np.diff((0, *card.points))[::-1]
    return table


def _spirit_rules() -> tuple[Table, Table, Table]:
    per_cell = np.zeros((CARD_COUNT, TERRAIN_COUNT), np.int8)
    group_of = np.full(CARD_COUNT, -1, np.int8)
    by_size = np.zeros((CARD_COUNT, 4), np.int8)
    for index, card in enumerate(CARDS.values()):
        if not isinstance(card, Spirit):
            continue
        rule = card.scoring
        if isinstance(rule, PerCell):
            per_cell[index] = [rule.points.get(terrain, 0) for terrain in TERRAINS]
        else:
            group_of[index] = TERRAINS.index(rule.of)
            by_size[index, 1:] = (rule.points_by_size + rule.points_by_size[-1:] * 2)[:3]
    return per_cell, group_of, by_size


def _mirrored_cells() -> Table:
    """For each side and each of its four symmetries, a cell's number among those of both sides."""
    table = np.zeros((len(SIDES), 4, LANES), np.int16)
    first = 0
    for side_index, side in enumerate(SIDES.values()):
        places = [(q, 2 * r + q) for q, r in side.axial.values()]
        right, bottom = max(x for x, _ in places), max(y for _, y in places)
        for bit, (x, y) in zip(side.bits, places, strict=True):
            images = [(x, y), (right - x, y), (x, bottom - y), (right - x, bottom - y)]
            table[side_index, :, bit.bit_length() - 1] = [first + places.index(i) for i in images]
        first += len(places)
    return table


def _handful_numbers() -> Table:
    """Numbers the 84 handfuls of up to three tokens, at `packed % len(table)`."""
    handfuls = [pack(h) for n in range(4) for h in combinations_with_replacement(COLORS, n)]
    size = next(n for n in count(1) if len({h % n for h in handfuls}) == len(handfuls))
    table = np.zeros(size, np.int8)
    table[[handful % size for handful in handfuls]] = range(len(handfuls))
    return table


STRIDE = np.array([side.stride for side in SIDES.values()])
EVERYWHERE = np.array([side.everywhere for side in SIDES.values()])
NEIGHBOURS = np.array([[s.around(1 << cell) for cell in range(LANES)] for s in SIDES.values()])
MIRRORED_CELL = _mirrored_cells()
CELL_COUNT = int(MIRRORED_CELL.max()) + 1
LANE_NUMBERS = np.arange(LANES, dtype=np.uint16)

FULL_BAG = np.array(list(SUPPLY.values()))
GROWN = _grown()  # [color, kind] is the kind that the token makes, or -1
WAYS_TO_BUILD, MISSING_COLORS = _ways_to_build()
HANDFUL_NUMBER = _handful_numbers()
HANDFUL_COUNT = int(HANDFUL_NUMBER.max()) + 1

CARD_CUBES = np.array([CUBES[card] for card in CARD_IDS], np.int8)
CUBE_GAIN = _cube_gains()  # [card, cubes left] is what the next cube adds
CUBE_TERRAIN = np.array([TERRAINS.index(card.habitat[0].terrain) for card in CARDS.values()])
CARD_TERRAINS = np.array(
    [sum({1 << TERRAINS.index(cell.terrain) for cell in card.habitat}) for card in CARDS.values()]
)
HABITAT_SIZE = np.array([len(card.habitat) for card in CARDS.values()])
HABITAT_CELLS, HABITAT_OFFSETS = _habitats()
SPIRIT_PER_CELL, SPIRIT_GROUP_OF, SPIRIT_BY_SIZE = _spirit_rules()
