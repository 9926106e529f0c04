"""One seat's board and what it can see of the table, at some point of its turn."""

from typing import Annotated

import numpy as np

from harmonies_bot.kernels.records import Array, Flag, Float32, Int8, Int16, Int32, Int64, layout
from harmonies_bot.kernels.tables import KIND_COUNT, LANES
from harmonies_engine import CARD_LIMIT

SPACES = 5
MOST_MOVES = 32  # a turn has at most 6 moves besides the 22 cubes of five cards


class Node:
    key: Int64  # equal for nodes of one turn that differ only in the order of their moves
    row: Int64  # a bit for each animal
    expected: Float32  # the seat's final score
    rival_to_come: Float32  # the points that the next seat has yet to make
    value: Float32  # what the search ranks by: the first, less a share of the second
    best_child: Float32  # the highest value found one token later

    masks: Annotated[Array, np.int32, KIND_COUNT]  # the cells of each kind of stack
    kinds: Annotated[Array, np.int8, LANES]  # the same, cell by cell
    cubes: Int32
    river_ends: Int32
    water: Int8  # the river's length on side A, the number of islands on side B
    fields: Int8  # groups that score

    cards: Annotated[Array, np.int8, CARD_LIMIT]
    cubes_left: Annotated[Array, np.int8, CARD_LIMIT]  # 0 in a free slot
    animal_points: Int16
    spirit: Int8  # 0 without one
    spirit_placed: Flag
    offer: Annotated[Array, np.int8, 2]  # zeros unless a spirit is to be chosen

    spaces: Annotated[Array, np.int32, SPACES]
    hand: Int32
    hand_size: Int8
    took_tokens: Flag
    took_card: Flag
    declined_card: Flag
    unchecked: Int16  # a bit for each terrain whose habitats may have room for a cube

    side: Int8
    linear_mountains: Flag
    players: Int8
    seat: Int8
    turns_left: Int8  # after this one, unless a board fills first
    empties_before: Int8  # the fewest empty cells among earlier seats
    empties_after: Int8  # and among later seats
    rival_stacks: Int8  # those that can still grow, on the fullest rival's board
    bag_shares: Int16  # two bits for each color, from scarce to plentiful
    waiting: Flag  # the seat moves next, once the table is refilled

    parent: Int16  # the node's ancestor in the search's previous beam
    move_count: Int8
    moves: Annotated[Array, np.int16, MOST_MOVES]


NODE = layout(Node)
