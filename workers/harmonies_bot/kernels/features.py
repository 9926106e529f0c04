"""A node as the network sees it: a list of about 140 one-hot inputs.

Half of them are lasting: they depend on the seat's own board and cards alone, in any mirror image.
Those are the costly ones, and a search meets the same board with many tables.
"""

from math import prod
from typing import Annotated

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
from harmonies_bot.kernels.records import Array, Int32, Int64
from harmonies_bot.kernels.scoring import around, color_variety, spirit_points
from harmonies_bot.kernels.simd import bit_count, copy, lowest_bit
from harmonies_engine import CARD_LIMIT
from harmonies_engine.layout import FULL_BOARD_EMPTY_CELLS

MOST_FEATURES = 208
MOST_PASSING = 64  # reached with five spaces, five cards in the row and four held, on side B
_PLAN_STEPS = 6
_URGENT_STEPS = 3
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
_COLOR_ONES = int("001" * 6, 2)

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
# New groups go last, so that training can start from weights that lack them.
# The race to the end. Most of these also tell a waiting seat from one that has just moved.
_WAITING = _group(2, 4, 2)  # players, and whether a spirit is yet to be chosen
_PACE = _group(18, NO_RIVAL + 1)  # turns left, and the fullest rival's empty cells
_OWN_PACE = _group(18, 26)  # turns left, and own empty cells
_RIVAL_ROOM = _group(2, 13, 6)  # its empty cells, and its stacks that can grow
_FINISH = _group(2, 2, 13, 13)  # whether it is the last seat, and as _RACE
_HORIZON = _group(2, 4, 18)  # players, turns left
# The tokens that the plan's first steps lack.
_DEMAND = _group(6, 4, 4)  # color, how many, its share of the bag
_USEFUL_HAND = _group(4, 4)  # tokens in hand, and those that the plan lacks
_USEFUL_SPACES = _group(2, 4, 4, 4)  # spaces that have one, two and three of them

FEATURE_COUNT = sum(_group_sizes)
LASTING = np.zeros(FEATURE_COUNT, np.int8)
for _inputs in (
    *(_STACK_SETTING, _GAP_SETTING, _RIVER, _ISLANDS),
    *(_CUBE, _ANY_CUBE, _NEXT_CUBE, _SPARE_CELL, _NEXT_COLORS, _SHARED_CELLS),
    *(_SPIRIT, _SPIRIT_AT_STAKE, _PLAN_STEP, _PLAN_TOKENS, _PLAN_ROOM, _PLAN_OUTCOME),
):
    LASTING[_inputs] = 1


class Wants:
    """What a board and its cards ask of the table: all that the passing inputs need to know."""

    colors: Annotated[Array, np.int32, CARD_LIMIT]  # what each slot's next cube lacks, packed
    tokens: Annotated[Array, np.int8, CARD_LIMIT]  # and how many that is
    demand: Int32  # what the plan's first steps lack, packed
    rated: Int64  # a bit for each animal whose promise is known
    promise: Annotated[Array, np.int8, t.ANIMAL_COUNT]  # the points that it might bring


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
def _race_features(node: Node, out: Array, n: int) -> int:
    empties, turns, waiting = bit_count(node.masks[t.EMPTY]), turns_left(node), int(node.waiting)
    rival = min(node.empties_before, node.empties_after)
    last = int(node.seat == node.players - 1)
    out[n] = _WAITING[waiting, node.players - 1, int(node.offer[0] != 0)]
    out[n + 1] = _PACE[turns, rival]
    out[n + 2] = _OWN_PACE[turns, empties]
    out[n + 3] = _RIVAL_ROOM[waiting, min(rival, 12), min(node.rival_stacks, 5)]
    out[n + 4] = _FINISH[waiting, last, min(empties, 12), min(rival, 12)]
    out[n + 5] = _HORIZON[waiting, node.players - 1, turns]
    return n + 6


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
def _supply_feature(node: Node, wants: Wants, slot: int) -> int:
    colors = wants.colors[slot]
    spaces = 0
    for space in range(SPACES):
        spaces += _covers(node.spaces[space], colors)
    gain = _GAIN_CLASS[node.cards[slot], node.cubes_left[slot]]
    return int(_SUPPLY[wants.tokens[slot], int(_covers(node.hand, colors)), min(spaces, 3), gain])


@kernel
def _held_features(node: Node, planes: Array, wants: Wants, out: Array, n: int) -> int:
    wanted = shared = 0
    for slot in range(CARD_LIMIT):
        card, left = node.cards[slot], node.cubes_left[slot]
        if not left:
            continue
        sites = habitat_sites(node, planes, card)
        site = next_site(sites, -1)
        out[n] = _NEXT_CUBE[card, tokens_needed(site), empties_needed(site)]
        n += 1
        wants.tokens[slot] = tokens_needed(site)
        if wants.tokens[slot] <= 3:
            wants.colors[slot] = colors_needed(node, planes, card, site_cell(site))
            out[n] = _supply_feature(node, wants, slot)
            out[n + 1] = _NEXT_COLORS[handful_number(wants.colors[slot])]
            n += 2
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
def _rate_row(node: Node, planes: Array, wants: Wants) -> None:
    row = node.row & ~wants.rated
    wants.rated |= row
    while row:
        card = lowest_bit(row)
        row &= row - 1
        sites = habitat_sites(node, planes, card)
        site, promise = -1, 0
        for rank in range(t.CARD_CUBES[card]):
            site = next_site(sites, site)
            chance = _CHANCE[tokens_needed(site)]
            promise += chance * t.CUBE_GAIN[card, t.CARD_CUBES[card] - rank]
        wants.promise[card] = min(promise >> 4, 15)


@kernel
def _row_features(node: Node, wants: Wants, out: Array, n: int) -> int:
    best = second = held = 0
    row = node.row
    while row:
        card = lowest_bit(row)
        row &= row - 1
        points = wants.promise[card]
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
def _tally(tokens: int) -> int:
    """Packed tokens with a bit for each, up to three of a color, so that `&` finds the common."""
    low, middle, high = tokens & _COLOR_ONES, tokens >> 1 & _COLOR_ONES, tokens >> 2 & _COLOR_ONES
    return low | middle | high | (middle | high) << 1 | (low & middle | high) << 2


@kernel
def _at_most_three(tokens: int) -> int:
    many = tokens >> 2 & _COLOR_ONES
    return tokens & ~_COLOR_GUARDS | many * 3


@kernel
def _demand_features(node: Node, demand: int, out: Array, n: int) -> int:
    for color in range(6):
        count = demand >> t.COLOR_BITS * color & 3
        out[n + color] = _DEMAND[color, count, node.bag_shares >> 2 * color & 3]
    wanted = _tally(demand)
    one = two = three = 0
    for space in range(SPACES):
        useful = bit_count(wanted & _tally(node.spaces[space]))
        one, two, three = one + (useful == 1), two + (useful == 2), three + (useful == 3)
    out[n + 6] = _USEFUL_HAND[node.hand_size, bit_count(wanted & _tally(node.hand))]
    out[n + 7] = _USEFUL_SPACES[int(node.waiting), min(one, 3), min(two, 3), min(three, 3)]
    return n + 8


@kernel
def _plan_features(sketch: Node, planes: Array, wants: Wants, out: Array, n: int) -> int:
    spent = points = demand = 0
    for step in range(_PLAN_STEPS):
        slot, site = cheapest_cube(sketch, planes)
        if slot < 0:
            break
        card, left = sketch.cards[slot], sketch.cubes_left[slot]
        tokens, gain = tokens_needed(site), _GAIN_CLASS[card, left]
        spent += tokens
        points += t.CUBE_GAIN[card, left]
        colors = pretend_settled(sketch, planes, slot, site_cell(site))
        if step < _URGENT_STEPS:
            demand = _at_most_three(demand + _at_most_three(colors))
        out[n] = _PLAN_STEP[tokens, empties_needed(site), gain]
        out[n + 1] = _PLAN_TOKENS[min(spent, 19), gain]
        out[n + 2] = _PLAN_ROOM[min(bit_count(sketch.masks[t.EMPTY]), 11), gain]
        n += 3
    out[n] = _PLAN_OUTCOME[min(bit_count(sketch.masks[t.EMPTY]), 11), min(points // 3, 15)]
    wants.demand = demand
    return n + 1


@kernel
def list_features(
    node: Node, symmetry: int, sketch: Node, planes: Array, wants: Wants, out: Array
) -> int:
    """Write the node's inputs to `out`, with the board in one of its four mirror images.

    Also fills in `wants`.
    """
    mark_margins(planes)
    survey(node, planes)
    n = _table_features(node, out, 0)
    n = _race_features(node, out, n)
    n = _landscape_features(node, symmetry, out, n)
    n = _held_features(node, planes, wants, out, n)
    wants.rated = 0
    _rate_row(node, planes, wants)
    n = _row_features(node, wants, out, n)
    copy(sketch, node)
    n = _plan_features(sketch, planes, wants, out, n)
    return _demand_features(node, wants.demand, out, n)


@kernel
def list_passing_features(
    node: Node, symmetry: int, planes: Array, wants: Wants, out: Array
) -> int:
    """Write the inputs that are not lasting, given the `wants` of the same board and cards.

    Groups whose length varies come last, so that most inputs keep their places from node to node.
    """
    n = _race_features(node, out, 0)
    cells = t.EVERYWHERE[node.side]
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        image = t.MIRRORED_CELL[node.side, symmetry, cell]
        out[n] = _STACK[image, node.kinds[cell], node.cubes >> cell & 1]
        n += 1
    n = _demand_features(node, wants.demand, out, n)
    n = _table_features(node, out, n)
    if node.row & ~wants.rated:
        mark_margins(planes)
        survey(node, planes)
        _rate_row(node, planes, wants)
    n = _row_features(node, wants, out, n)
    for slot in range(CARD_LIMIT):
        if node.cubes_left[slot] and wants.tokens[slot] <= 3:
            out[n] = _supply_feature(node, wants, slot)
            n += 1
    return n
