"""The moves of a turn, made on a node in place. The search offers only legal ones."""

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.node import SPACES, Node
from harmonies_bot.kernels.scoring import recount_fields, recount_water
from harmonies_engine import CARD_LIMIT

# A node logs a move as `kind << KIND_SHIFT | what << WHAT_SHIFT | cell`.
CHOOSE_SPIRIT, TAKE_TOKENS, TAKE_CARD, PLACE_TOKEN, PLACE_CUBE, DISCARD = range(6)
KIND_SHIFT, WHAT_SHIFT = 11, 5
ALL_TERRAINS = (1 << t.TERRAIN_COUNT) - 1

# A key is a sum of these, so it does not depend on the order of the moves.
_random = np.random.RandomState(0)
_STACK_KEYS = _random.randint(1 << 62, size=(t.LANES, t.KIND_COUNT), dtype=np.int64)
_CELL_CUBE_KEYS = _random.randint(1 << 62, size=t.LANES, dtype=np.int64)
_CARD_KEYS = _random.randint(1 << 62, size=(3, t.CARD_COUNT), dtype=np.int64)
_SPACE_KEYS = _random.randint(1 << 62, size=t.HANDFUL_COUNT, dtype=np.int64)
_TOKEN_KEYS = _random.randint(1 << 62, size=6, dtype=np.int64)
_DECLINED_KEY = int(_random.randint(1 << 62, dtype=np.int64))
_TAKEN, _SETTLED, _DISCARDED = range(3)


@kernel
def _log(node: Node, move: int) -> None:
    node.moves[node.move_count] = move
    node.move_count += 1


@kernel
def handful_number(tokens: int) -> int:
    number: int = t.HANDFUL_NUMBER[np.uint32(tokens) % np.uint32(len(t.HANDFUL_NUMBER))]
    return number


@kernel
def holds(node: Node, color: int) -> bool:
    return node.hand >> t.COLOR_BITS * color & 7 != 0


@kernel
def free_slot(node: Node) -> int:
    """A slot for one more card, or -1."""
    for slot in range(CARD_LIMIT):
        if not node.cubes_left[slot]:
            return slot
    return -1


@kernel
def token_cells(node: Node, color: int) -> int:
    """The cells that could take a token of this color."""
    cells = 0
    for kind in range(t.KIND_COUNT):
        if t.GROWN[color, kind] >= 0:
            cells |= node.masks[kind]
    return cells & ~node.cubes


@kernel
def _hold(node: Node, card: int) -> None:
    slot = free_slot(node)
    node.cards[slot], node.cubes_left[slot] = card, t.CARD_CUBES[card]
    node.unchecked = ALL_TERRAINS
    node.key += _CARD_KEYS[_TAKEN, card]


@kernel
def choose_spirit(node: Node, choice: int) -> None:
    node.spirit = node.offer[choice]
    node.offer[0] = node.offer[1] = 0
    _hold(node, node.spirit)
    _log(node, CHOOSE_SPIRIT << KIND_SHIFT | node.spirit << WHAT_SHIFT)


@kernel
def take_tokens(node: Node, space: int) -> None:
    node.hand, node.hand_size, node.took_tokens = node.spaces[space], 3, True
    for other in range(SPACES):
        if other == space or node.players == 1:
            node.spaces[other] = 0
    node.key += _SPACE_KEYS[handful_number(node.hand)]
    _log(node, TAKE_TOKENS << KIND_SHIFT | space << WHAT_SHIFT)


@kernel
def take_card(node: Node, card: int) -> None:
    node.row ^= 1 << card
    node.took_card = True
    _hold(node, card)
    _log(node, TAKE_CARD << KIND_SHIFT | card << WHAT_SHIFT)


@kernel
def decline_card(node: Node) -> None:
    node.declined_card = True
    node.key += _DECLINED_KEY


@kernel
def discard(node: Node, card: int) -> None:
    node.row ^= 1 << card
    node.key += _CARD_KEYS[_DISCARDED, card]
    _log(node, DISCARD << KIND_SHIFT | card << WHAT_SHIFT)


@kernel
def place_token(node: Node, color: int, cell: int) -> None:
    below = node.kinds[cell]
    kind = node.kinds[cell] = t.GROWN[color, below]
    node.masks[below] ^= 1 << cell
    node.masks[kind] |= 1 << cell
    node.hand -= 1 << t.COLOR_BITS * color
    node.hand_size -= 1
    node.unchecked |= 1 << kind
    node.key += _STACK_KEYS[cell, kind] - _STACK_KEYS[cell, below] + _TOKEN_KEYS[color]
    if color == t.BLUE:
        recount_water(node)
    elif color == t.YELLOW:
        recount_fields(node)
    _log(node, PLACE_TOKEN << KIND_SHIFT | color << WHAT_SHIFT | cell)


@kernel
def place_cube(node: Node, slot: int, cell: int) -> None:
    card = node.cards[slot]
    node.animal_points += t.CUBE_GAIN[card, node.cubes_left[slot]]
    node.spirit_placed |= card >= t.ANIMAL_COUNT
    node.cubes_left[slot] -= 1
    node.cubes |= 1 << cell
    node.key += _CELL_CUBE_KEYS[cell] + _CARD_KEYS[_SETTLED, card]
    _log(node, PLACE_CUBE << KIND_SHIFT | card << WHAT_SHIFT | cell)
