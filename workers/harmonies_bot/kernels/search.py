"""A beam search through one turn.

Each stage places one token. Around it, every choice that has come up is tried: the spirit, the
space, cubes that compete for a cell, and a card as soon as a slot is free.
"""

from typing import Annotated

import numpy as np

from harmonies_bot.kernels import moves
from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.chance import below, scramble
from harmonies_bot.kernels.estimator import Estimator, points_to_come
from harmonies_bot.kernels.features import turns_left
from harmonies_bot.kernels.habitats import cube_cells
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.network import Network
from harmonies_bot.kernels.node import NODE, SPACES, Node
from harmonies_bot.kernels.records import Array, Float32, Int64, layout
from harmonies_bot.kernels.rival import Rival, rival_to_come
from harmonies_bot.kernels.scoring import standing
from harmonies_bot.kernels.simd import bit_count, copy, lowest_bit
from harmonies_bot.kernels.simulation import Simulation, observe
from harmonies_engine import CARD_LIMIT

MOST_WIDTH = 64
_STAGES = 5  # the opening choices, three tokens, and the solo discard
_SEEN_SIZE = 1 << 12
NO_VALUE = -1000.0

# A person can leave so many cubes unplaced that their orders run into millions. Past either
# limit, cubes go to the first cell that takes them.
_MOST_CUBE_CHOICES = 64
_MOST_PENDING = 128
_PENDING_SIZE = _MOST_PENDING + CARD_LIMIT * t.LANES


class Search:
    """The settings of a search, and all the memory that it uses. It serves one network."""

    estimator: Annotated[Estimator, layout(Estimator)]

    width: Int64
    foresight: Float32  # the share of the points to come that counts
    rivalry: Float32  # RIVALRY, or 0 to play for the own score alone
    noise: Float32  # values err by up to this many points
    symmetry: Int64  # the mirror image that the network is shown
    skipped_spaces: Int64  # a bit for each
    salt: Int64  # changes with every search, so `seen` never needs clearing
    positions: Int64  # valued so far

    rival: Annotated[Rival, layout(Rival)]

    beams: Annotated[Array, NODE, _STAGES * MOST_WIDTH]
    first: Int64  # where the current stage's beam starts
    kept: Int64
    worst: Int64

    root: Annotated[Node, NODE]
    left_open: Int64
    current: Annotated[Node, NODE]
    pending: Annotated[Array, NODE, _PENDING_SIZE]
    pending_count: Int64
    cube_cells: Annotated[Array, np.int64, CARD_LIMIT]
    seen: Annotated[Array, np.int64, _SEEN_SIZE]
    seen_values: Annotated[Array, np.float32, _SEEN_SIZE]
    best_child: Float32


@kernel
def _branch(search: Search, node: Node) -> Node:
    """A copy of the node, for the caller to make a move on and `_explore` to pick up."""
    child: Node = search.pending[search.pending_count]
    search.pending_count += 1
    copy(child, node)
    return child


@kernel
def _first_visit(search: Search, node: Node) -> int:
    """The node's place in `seen`, or -1 if other moves have led here before."""
    key = node.key + search.salt
    place = key >> 20 & _SEEN_SIZE - 1
    if search.seen[place] == key:
        search.best_child = max(search.best_child, search.seen_values[place])
        return -1
    search.seen[place], search.seen_values[place] = key, NO_VALUE
    return place


@kernel
def _cells_to_grow(node: Node) -> int:
    """The terrain that a token in hand could still go on, unless a cube gets there first."""
    grays, reds = node.hand >> t.COLOR_BITS * t.GRAY & 7, node.hand >> t.COLOR_BITS * t.RED & 7
    cells: int = node.masks[t.MOUNTAIN1] * (grays + reds > 0) | node.masks[t.MOUNTAIN2] * (
        grays > 0
    )
    return cells


@kernel
def _cells_left_open(root: Node) -> int:
    """The cells that a person left ready for a cube, and that another card might yet claim.

    Where the search opens a cell itself, it tries the tokens in the other order too.
    """
    cards = root.row if root.took_tokens and not root.took_card else 0
    for slot in range(CARD_LIMIT):
        if root.cubes_left[slot]:
            cards |= 1 << root.cards[slot]
    ready = wanted = wanted_twice = 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        ready |= cube_cells(root, card)
        wanted_twice |= wanted & root.masks[t.CUBE_TERRAIN[card]]
        wanted |= root.masks[t.CUBE_TERRAIN[card]]
    return ready & wanted_twice


@kernel
def _place_plain_cubes(node: Node, choices: Array, may_wait: int) -> int:
    """Place the cubes that cost nothing. Leave the rest in `choices`, and return their cells."""
    claimed, contested = 0, may_wait
    for slot in range(CARD_LIMIT):
        card = node.cards[slot]
        worth_a_look = node.cubes_left[slot] > 0 and t.CARD_TERRAINS[card] & node.unchecked != 0
        choices[slot] = cube_cells(node, card) if worth_a_look else 0
        contested |= claimed & choices[slot]
        claimed |= choices[slot]
    undecided = 0
    for slot in range(CARD_LIMIT):
        if bit_count(choices[slot]) <= node.cubes_left[slot]:
            plain = choices[slot] & ~contested
            choices[slot] ^= plain
            while plain:
                moves.place_cube(node, slot, lowest_bit(plain))
                plain &= plain - 1
        undecided |= choices[slot]
    node.unchecked = moves.ALL_TERRAINS if undecided else 0
    return undecided


@kernel
def _branch_on_cubes(search: Search, node: Node, try_all: bool) -> None:
    for slot in range(CARD_LIMIT):
        cells = search.cube_cells[slot]
        while cells:
            moves.place_cube(_branch(search, node), slot, lowest_bit(cells))
            cells &= cells - 1
            if not try_all:
                return


@kernel
def _branch_on_cards(search: Search, node: Node) -> None:
    """If a card can be taken, try each, and let the node itself go on without one."""
    if node.took_card or node.declined_card or moves.free_slot(node) < 0:
        return
    row = node.row
    while row:
        moves.take_card(_branch(search, node), lowest_bit(row))
        row &= row - 1
    moves.decline_card(node)


@kernel
def evaluate(network: Network, search: Search, node: Node) -> None:
    """Set the node's value, and the estimates that it rests on."""
    search.positions += 1
    value = standing(node)
    if node.hand_size or turns_left(node):
        value += search.foresight * points_to_come(network, search.estimator, node, search.symmetry)
    node.expected = value
    if search.rivalry and node.players > 1:
        node.rival_to_come = rival_to_come(
            network, search.estimator, search.rival, node, search.symmetry
        )
        value -= search.rivalry / (node.players - 1) * node.rival_to_come
    if search.noise:
        value += search.noise * (below(scramble(node.key + search.salt), 2001) / 1000 - 1)
    node.value = value


@kernel
def _keep_if_good(network: Network, search: Search, node: Node) -> None:
    evaluate(network, search, node)
    beams = search.beams
    if search.kept < search.width:
        copy(beams[search.first + search.kept], node)
        search.kept += 1
    elif node.value > beams[search.worst].value:
        copy(beams[search.worst], node)
    else:
        return
    search.worst = search.first
    for index in range(search.first + 1, search.first + search.kept):
        if beams[index].value < beams[search.worst].value:
            search.worst = index


@kernel
def _explore(network: Network, search: Search) -> None:
    """Make every choice that the pending nodes face before their next token."""
    node = search.current
    cube_choices = 0
    while search.pending_count:
        search.pending_count -= 1
        copy(node, search.pending[search.pending_count])
        if node.offer[0]:
            for choice in range(2):
                moves.choose_spirit(_branch(search, node), choice)
            continue
        if not node.took_tokens:
            for space in range(SPACES):
                if node.spaces[space] and not search.skipped_spaces >> space & 1:
                    moves.take_tokens(_branch(search, node), space)
            continue
        _branch_on_cards(search, node)
        may_wait = _cells_to_grow(node) | (search.left_open if node.hand_size else 0)
        undecided = _place_plain_cubes(node, search.cube_cells, may_wait)
        place = _first_visit(search, node)
        if place < 0:
            continue
        if undecided:
            cube_choices += 1
            try_all = cube_choices < _MOST_CUBE_CHOICES and search.pending_count < _MOST_PENDING
            _branch_on_cubes(search, node, try_all)
            if not try_all or undecided & ~may_wait:
                continue
        _branch_on_cards(search, node)  # again, as a cube may have freed a slot
        _keep_if_good(network, search, node)
        search.seen_values[place] = node.value
        search.best_child = max(search.best_child, node.value)


@kernel
def _branch_on_discards(search: Search, node: Node) -> None:
    _branch(search, node)
    row = 0 if node.took_card else node.row
    while row:
        moves.discard(_branch(search, node), lowest_bit(row))
        row &= row - 1


@kernel
def begin_turn(search: Search, game: Simulation) -> None:
    """Show the search the game, as the seat to move and the next one see it."""
    search.salt = scramble(search.salt)
    search.rival.salt = search.salt
    observe(game, game.turn % game.players, search.root)
    observe(game, (game.turn + 1) % game.players, search.rival.before)


@kernel
def search_turn(network: Network, search: Search, game: Simulation) -> int:
    """Search the turn of the seat to move, and return the best turn's place in `search.beams`.

    The runners-up are beside it: `search.kept` nodes from `search.first` on.
    """
    beams = search.beams
    begin_turn(search, game)
    search.first = search.kept = 0
    search.left_open = _cells_left_open(search.root)
    _branch(search, search.root).parent = -1
    _explore(network, search)

    tokens = beams[0].hand_size
    for stage in range(tokens + (search.root.players == 1)):
        parents = range(search.first, search.first + search.kept)
        search.first, search.kept = search.first + MOST_WIDTH, 0
        search.salt += 1  # a solo player who discards nothing is where the last stage ended
        for parent in parents:
            node = search.root
            copy(node, beams[parent])
            node.parent = parent
            search.best_child = NO_VALUE
            if stage == tokens:
                _branch_on_discards(search, node)
                _explore(network, search)
            for color in range(6):
                cells = moves.token_cells(node, color) if moves.holds(node, color) else 0
                while cells:
                    moves.place_token(_branch(search, node), color, lowest_bit(cells))
                    _explore(network, search)
                    cells &= cells - 1
            beams[parent].best_child = search.best_child

    best = search.first
    for index in range(search.first + 1, search.first + search.kept):
        if beams[index].value > beams[best].value:
            best = index
    return best
