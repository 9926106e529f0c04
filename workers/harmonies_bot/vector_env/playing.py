"""A game move by move, from a deal in a fixed order. The moves themselves are the bot's kernels."""

import numpy as np

from harmonies_bot.kernels import moves
from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.chance import below, scramble
from harmonies_bot.kernels.habitats import cube_cells
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.node import SPACES, Node
from harmonies_bot.kernels.records import Array
from harmonies_bot.kernels.scoring import score
from harmonies_bot.kernels.simd import bit_count, copy, lowest_bit
from harmonies_bot.kernels.simulation import Simulation
from harmonies_bot.vector_env import numbering as n
from harmonies_bot.vector_env.table import TOKEN_COUNT, Table, Visible
from harmonies_engine import CARD_LIMIT
from harmonies_engine.layout import FULL_BOARD_EMPTY_CELLS


@kernel
def mover(game: Simulation) -> int:
    return game.turn % game.players


@kernel
def places(game: Simulation) -> int:
    """How many spaces the table has, and how many cards the row."""
    return 3 if game.players == 1 else SPACES


@kernel
def _shuffle(items: Array, luck: int) -> int:
    for last in range(len(items) - 1, 0, -1):
        luck = scramble(luck)
        other = below(luck, last + 1)
        items[last], items[other] = items[other], items[last]
    return luck


@kernel
def shuffle(table: Table) -> None:
    table.luck = _shuffle(table.spirits, _shuffle(table.animals, _shuffle(table.bag, table.luck)))
    table.seed = scramble(~table.luck)


@kernel
def _begin_turn(table: Table) -> None:
    """Refill the spaces and the row, and show a seat that has yet to choose its two spirits."""
    game = table.visible.game
    for space in range(places(game)):
        if game.bag_size and not game.spaces[space]:
            for _ in range(3):
                color = table.bag[TOKEN_COUNT - game.bag_size]
                game.spaces[space] += 1 << t.COLOR_BITS * color
                game.bag[color] -= 1
                game.bag_size -= 1
    while game.deck_size and bit_count(game.row) < places(game):
        card = 1 << table.animals[t.ANIMAL_COUNT - game.deck_size]
        game.row |= card
        game.deck ^= card
        game.deck_size -= 1
    seat = mover(game)
    offer = game.seats[seat].offer
    if offer[0]:
        offer[0], offer[1] = table.spirits[2 * seat], table.spirits[2 * seat + 1]


@kernel
def start(table: Table, undealt: Visible) -> None:
    copy(table.visible, undealt)
    table.played_count = 0
    _begin_turn(table)


@kernel
def _end_turn(table: Table, node: Node) -> None:
    game = table.visible.game
    node.took_tokens = node.took_card = False
    if game.players == 1:
        for space in range(SPACES):
            game.spaces[space] = 0
    if bit_count(node.masks[t.EMPTY]) <= FULL_BOARD_EMPTY_CELLS or not game.bag_size:
        game.last_round = True
    game.over = game.last_round and mover(game) == game.players - 1
    if not game.over:
        game.turn += 1
        _begin_turn(table)


@kernel
def _place_cube(node: Node, card: int, cell: int) -> None:
    slot = 0
    while node.cards[slot] != card:
        slot += 1
    moves.place_cube(node, slot, cell)
    if not node.cubes_left[slot]:
        # Close the gap as `encode` would, so that an opponent plays as `choose_turn` does.
        for later in range(slot, CARD_LIMIT - 1):
            node.cards[later] = node.cards[later + 1]
            node.cubes_left[later] = node.cubes_left[later + 1]
        node.cards[CARD_LIMIT - 1] = node.cubes_left[CARD_LIMIT - 1] = 0


@kernel
def play(table: Table, action: int) -> None:
    """Make a legal move."""
    visible, game = table.visible, table.visible.game
    seat = mover(game)
    node = game.seats[seat]
    side = node.side
    kind, what, cell = n.PARTS[side, action, 0], n.PARTS[side, action, 1], n.PARTS[side, action, 2]
    table.played[table.played_count] = action
    table.played_count += 1
    planes = seat * n.SEAT_SIZE + n.BOARD + n.CELL_START[side, cell]
    node.move_count = 0  # its own log has room for one turn
    if kind == moves.PLACE_TOKEN:
        moves.place_token(node, what, cell)
        old = visible.stacks[seat, cell]
        new = visible.stacks[seat, cell] = n.GROWN_STACK[what, old]
        visible.parts[planes + old], visible.parts[planes + new] = 0, 1
    elif kind == moves.TAKE_TOKENS:
        node.spaces[what], game.spaces[what] = game.spaces[what], 0
        moves.take_tokens(node, what)
    elif kind == moves.DISCARD:
        game.row ^= 1 << what
        visible.discarded |= 1 << what
    elif kind != n.PLAIN_END:
        visible.parts[seat * n.SEAT_SIZE + n.CARDS + what] += 1
        if kind == moves.PLACE_CUBE:
            _place_cube(node, what, cell)
            visible.parts[planes + n.CUBE_PLANE] = 1
        elif kind == moves.TAKE_CARD:
            game.row ^= 1 << what
            moves.take_card(node, what)
        else:
            moves.choose_spirit(node, 0 if node.offer[0] == what else 1)
    node.unchecked = moves.ALL_TERRAINS
    if kind >= moves.DISCARD:
        _end_turn(table, node)
    elif kind >= moves.PLACE_TOKEN:
        visible.scores[seat] = score(node)


@kernel
def _allow(table: Table, kind: int, subjects: int, cells: int) -> None:
    """List a move for each bit of `subjects` with each bit of `cells`."""
    side, count = table.visible.game.seats[0].side, table.legal_count
    while subjects:
        what, left = lowest_bit(subjects), cells
        subjects &= subjects - 1
        while left:
            table.legal[np.uint64(count)] = n.ACTION[side, kind, what, np.uint64(lowest_bit(left))]
            count += 1
            left &= left - 1
    table.legal_count = count


@kernel
def list_legal(table: Table) -> None:
    game = table.visible.game
    node = game.seats[mover(game)]
    table.legal_count = 0
    if game.over:
        return
    if node.offer[0]:
        _allow(table, moves.CHOOSE_SPIRIT, 1 << node.offer[0] | 1 << node.offer[1], 1)
        return
    if not node.took_tokens:
        for space in range(SPACES):
            if game.spaces[space]:
                _allow(table, moves.TAKE_TOKENS, 1 << space, 1)
    elif node.hand_size:
        for color in range(6):
            if moves.holds(node, color):
                _allow(table, moves.PLACE_TOKEN, 1 << color, moves.token_cells(node, color))
    else:
        _allow(table, n.PLAIN_END, 1, 1)
        if game.players == 1 and not node.took_card:
            _allow(table, moves.DISCARD, game.row, 1)
    if not node.took_card and moves.free_slot(node) >= 0:
        _allow(table, moves.TAKE_CARD, game.row, 1)
    lacking = 0
    for terrain in range(t.TERRAIN_COUNT):
        lacking |= (node.masks[terrain] == 0) << terrain
    for slot in range(CARD_LIMIT):
        card = node.cards[slot]
        if node.cubes_left[slot] and not t.CARD_TERRAINS[card] & lacking:
            _allow(table, moves.PLACE_CUBE, 1 << card, cube_cells(node, card))
