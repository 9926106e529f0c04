"""A node as the network sees it: a list of about a hundred one-hot inputs."""

from math import prod

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.habitats import (
    colors_needed,
    empties_needed,
    habitat_sites,
    mark_margins,
    next_site,
    site_cell,
    survey,
    tokens_needed,
)
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.moves import handful_number
from harmonies_bot.kernels.node import SPACES, Node
from harmonies_bot.kernels.plan import cheapest_cube, pretend_settled
from harmonies_bot.kernels.records import Array
from harmonies_bot.kernels.scoring import around, color_variety, spirit_points
from harmonies_bot.kernels.simd import bit_count, copy, lowest_bit
from harmonies_engine import CARD_LIMIT
from harmonies_engine.position import FULL_BOARD_EMPTY_CELLS

MOST_FEATURES = 192
_PLAN_STEPS = 6
NO_RIVAL = 26  # in place of a count of empty cells

_group_sizes: list[int] = []


def _group(*shape: int) -> Array:
    """Number the next inputs, one for each combination of some small integers."""
    first = sum(_group_sizes)
    _group_sizes.append(prod(shape))
    return np.arange(first, first + prod(shape), dtype=np.int16).reshape(shape)


def _cube_numbers() -> Array:
    """Where the numbers start, by card and cubes left, that tell those cubes apart."""
    left = np.arange(t.MOST_CUBES + 1) * (np.arange(t.MOST_CUBES + 1) <= t.CARD_CUBES[:, None])
    starts: Array = left.cumsum().reshape(left.shape) - left
    return starts


_CUBE_NUMBER = _cube_numbers()
_GAIN_CLASS = np.digitize(t.CUBE_GAIN, (4, 5, 7))
_GAIN_CLASS[t.ANIMAL_COUNT :] = 3
_CHANCE = np.array([16, 11, 8, 5, 3, 2, 1, 0])  # in sixteenths, of a cube that needs n tokens
_COLOR_GUARDS = int("100" * 6, 2)

# The table.
_SEATING = _group(4, 4)  # players, seat
_RULES = _group(2, 2)  # side, mountain scale
_TURNS_LEFT = _group(18, 4)  # and tokens in hand
_EMPTIES = _group(26, 4)  # and tokens in hand
_EMPTIES_BEFORE = _group(NO_RIVAL + 1)
_EMPTIES_AFTER = _group(NO_RIVAL + 1)
_RACE = _group(13, 13)  # own empty cells, and the fullest rival's
_HAND = _group(t.HANDFUL_COUNT)
_SPACE = _group(t.HANDFUL_COUNT)
# The landscape.
_STACK = _group(t.CELL_COUNT, t.KIND_COUNT, 2)  # and whether it has a cube
_STACK_SETTING = _group(t.KIND_COUNT, 2, 4, 4)  # cube, empty neighbours, neighbours that score
_GAP_SETTING = _group(4, 3, 3, 2, 2, 2)  # neighbours: empty, water, field, mountain, tree, varied
_RIVER = _group(13, 4)  # length, cells that extend it
_ISLANDS = _group(9)
# The cards.
_CUBE = _group(int(_CUBE_NUMBER.max()), t.NEVER + 1)  # card, cubes left and rank; tokens needed
_ANY_CUBE = _group(3, t.NEVER + 1, 4, 4)  # rank, tokens needed, empty cells needed, points
_NEXT_CUBE = _group(t.CARD_COUNT, t.NEVER + 1, 4)  # tokens needed, empty cells needed
_SPARE_CELL = _group(4, t.NEVER + 1, t.NEVER + 1)  # last cube's rank, its tokens, the runner-up's
_NEXT_COLORS = _group(t.HANDFUL_COUNT)
_SUPPLY = _group(4, 2, 4, 4)  # tokens needed, whether the hand has them, spaces that do, points
_SHARED_CELLS = _group(5)  # cubes of different cards that want the same cell
_SLOTS = _group(CARD_LIMIT + 1, 2)  # cards held, whether one may still be taken this turn
_SPIRIT = _group(t.CARD_COUNT - t.ANIMAL_COUNT, 2)  # and whether its cube is placed
_SPIRIT_AT_STAKE = _group(16)
_ROW_CARD = _group(t.ANIMAL_COUNT, 8)  # and how well the board suits it
_BEST_ROW_CARD = _group(16, 2)  # how well, and whether a slot is free
_SECOND_ROW_CARD = _group(16)
# The plan.
_PLAN_STEP = _group(t.NEVER, 4, 4)  # tokens needed, empty cells needed, points
_PLAN_TOKENS = _group(20, 4)  # tokens needed up to a step, and its points
_PLAN_ROOM = _group(12, 4)  # empty cells left after a step, and its points
_PLAN_OUTCOME = _group(12, 16)  # empty cells left at the end, and all points

FEATURE_COUNT = sum(_group_sizes)


@kernel
def turns_left(node: Node) -> int:
    """The most turns that the seat can have after this one."""
    return node.turns_left * (bit_count(node.masks[t.EMPTY]) > FULL_BOARD_EMPTY_CELLS)


@kernel
def _table_features(node: Node, out: Array, n: int) -> int:
    empties = bit_count(node.masks[t.EMPTY])
    rival = min(node.empties_before, node.empties_after)
    out[n] = _SEATING[node.players - 1, node.seat]
    out[n + 1] = _RULES[node.side, int(node.linear_mountains)]
    out[n + 2] = _TURNS_LEFT[turns_left(node), node.hand_size]
    out[n + 3] = _EMPTIES[empties, node.hand_size]
    out[n + 4] = _EMPTIES_BEFORE[node.empties_before]
    out[n + 5] = _EMPTIES_AFTER[node.empties_after]
    out[n + 6] = _RACE[min(empties, 12), min(rival, 12)]
    out[n + 7] = _HAND[handful_number(node.hand)]
    n += 8
    for space in range(SPACES):
        out[n] = _SPACE[handful_number(node.spaces[space])]
        n += node.spaces[space] != 0
    return n


@kernel
def _landscape_features(node: Node, symmetry: int, out: Array, n: int) -> int:
    side, masks = node.side, node.masks
    empty, water, fields = masks[t.EMPTY], masks[t.WATER], masks[t.FIELD]
    by_field = around(side, fields)
    by_paired_field = around(side, fields & by_field)
    mountains = masks[t.MOUNTAIN1] | masks[t.MOUNTAIN2] | masks[t.MOUNTAIN3]
    by_mountain = around(side, mountains)
    by_tree = around(side, masks[t.TREE1] | masks[t.TREE2] | masks[t.TREE3])
    two_colors, three_colors = color_variety(node)

    river_mouths = 0
    cells = empty
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        near = t.NEIGHBOURS[side, cell]
        banks = bit_count(near & water)
        river_mouths += (banks == 1) & (near & node.river_ends != 0)
        out[n] = _STACK[t.MIRRORED_CELL[side, symmetry, cell], t.EMPTY, 0]
        out[n + 1] = _GAP_SETTING[
            min(bit_count(near & empty), 3),
            min(banks, 2),
            (by_field >> cell & 1) + (by_paired_field >> cell & 1),
            by_mountain >> cell & 1,
            by_tree >> cell & 1,
            three_colors >> cell & 1,
        ]
        n += 2

    # Two bits a cell say how near its neighbours bring it to scoring. Water counts water instead.
    sites = masks[t.BUILDING] | masks[t.RED1] | masks[t.BROWN1]
    low = fields & by_field | mountains & by_mountain | sites & two_colors
    high = (sites | masks[t.MOUNTAIN1]) & three_colors
    cells = t.EVERYWHERE[side] & ~empty
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        near, kind, cube = t.NEIGHBOURS[side, cell], node.kinds[cell], node.cubes >> cell & 1
        support = (low >> cell & 1) + 2 * (high >> cell & 1)
        support += (water >> cell & 1) * min(bit_count(near & water), 3)
        out[n] = _STACK[t.MIRRORED_CELL[side, symmetry, cell], kind, cube]
        out[n + 1] = _STACK_SETTING[kind, cube, min(bit_count(near & empty), 3), support]
        n += 2

    if side:
        out[n] = _ISLANDS[min(node.water, 8)]
    else:
        out[n] = _RIVER[min(node.water, 12), min(river_mouths, 3)]
    return n + 1


@kernel
def _covers(tokens: int, colors: int) -> bool:
    """Whether a handful has all these colors. A color that falls short borrows its guard bit."""
    return (tokens | _COLOR_GUARDS) - colors & _COLOR_GUARDS == _COLOR_GUARDS


@kernel
def _supply_features(node: Node, planes: Array, slot: int, site: int, out: Array, n: int) -> int:
    card = node.cards[slot]
    colors = colors_needed(node, planes, card, site_cell(site))
    spaces = 0
    for space in range(SPACES):
        spaces += _covers(node.spaces[space], colors)
    gain = _GAIN_CLASS[card, node.cubes_left[slot]]
    out[n] = _SUPPLY[tokens_needed(site), int(_covers(node.hand, colors)), min(spaces, 3), gain]
    out[n + 1] = _NEXT_COLORS[handful_number(colors)]
    return n + 2


@kernel
def _held_features(node: Node, planes: Array, out: Array, n: int) -> int:
    wanted = shared = 0
    for slot in range(CARD_LIMIT):
        card, left = node.cards[slot], node.cubes_left[slot]
        if not left:
            continue
        sites = habitat_sites(node, planes, card)
        site = next_site(sites, -1)
        out[n] = _NEXT_CUBE[card, tokens_needed(site), empties_needed(site)]
        n += 1
        if tokens_needed(site) <= 3:
            n = _supply_features(node, planes, slot, site, out, n)
        tokens = 0
        for rank in range(left):
            tokens, gain = tokens_needed(site), _GAIN_CLASS[card, left - rank]
            out[n] = _CUBE[_CUBE_NUMBER[card, left] + rank, tokens]
            out[n + 1] = _ANY_CUBE[min(rank, 2), tokens, empties_needed(site), gain]
            n += 2
            near = (tokens <= 3) << site_cell(site)
            shared += wanted & near != 0
            wanted |= near
            site = next_site(sites, site)
        out[n] = _SPARE_CELL[min(left - 1, 3), tokens, tokens_needed(site)]
        n += 1
    out[n] = _SHARED_CELLS[min(shared, 4)]
    n += 1
    if node.spirit:
        out[n] = _SPIRIT[node.spirit - t.ANIMAL_COUNT, int(node.spirit_placed)]
        out[n + 1] = _SPIRIT_AT_STAKE[min(spirit_points(node) // 2, 15)]
        n += 2 - node.spirit_placed
    return n


@kernel
def _row_features(node: Node, planes: Array, out: Array, n: int) -> int:
    best = second = held = 0
    row = node.row
    while row:
        card = lowest_bit(row)
        row &= row - 1
        sites = habitat_sites(node, planes, card)
        site, promise = -1, 0
        for rank in range(t.CARD_CUBES[card]):
            site = next_site(sites, site)
            chance = _CHANCE[tokens_needed(site)]
            promise += chance * t.CUBE_GAIN[card, t.CARD_CUBES[card] - rank]
        points = min(promise >> 4, 15)
        best, second = max(best, points), max(second, min(best, points))
        out[n] = _ROW_CARD[card, points >> 1]
        n += 1
    for slot in range(CARD_LIMIT):
        held += node.cubes_left[slot] > 0
    may_take = node.hand_size > 0 and not (node.took_card or node.declined_card)
    out[n] = _BEST_ROW_CARD[best, int(held < CARD_LIMIT)]
    out[n + 1] = _SECOND_ROW_CARD[second]
    out[n + 2] = _SLOTS[held, int(may_take)]
    return n + 3


@kernel
def _plan_features(sketch: Node, planes: Array, out: Array, n: int) -> int:
    spent = points = 0
    for _ in range(_PLAN_STEPS):
        slot, site = cheapest_cube(sketch, planes)
        if slot < 0:
            break
        card, left = sketch.cards[slot], sketch.cubes_left[slot]
        tokens, gain = tokens_needed(site), _GAIN_CLASS[card, left]
        spent += tokens
        points += t.CUBE_GAIN[card, left]
        pretend_settled(sketch, planes, slot, site_cell(site))
        out[n] = _PLAN_STEP[tokens, empties_needed(site), gain]
        out[n + 1] = _PLAN_TOKENS[min(spent, 19), gain]
        out[n + 2] = _PLAN_ROOM[min(bit_count(sketch.masks[t.EMPTY]), 11), gain]
        n += 3
    out[n] = _PLAN_OUTCOME[min(bit_count(sketch.masks[t.EMPTY]), 11), min(points // 3, 15)]
    return n + 1


@kernel
def list_features(node: Node, symmetry: int, sketch: Node, planes: Array, out: Array) -> int:
    """Write the node's inputs to `out`, with the board in one of its four mirror images."""
    mark_margins(planes)
    survey(node, planes)
    n = _table_features(node, out, 0)
    n = _landscape_features(node, symmetry, out, n)
    n = _held_features(node, planes, out, n)
    n = _row_features(node, planes, out, n)
    copy(sketch, node)
    return _plan_features(sketch, planes, out, n)
