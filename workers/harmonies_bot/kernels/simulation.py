"""Whole games with random refills, for looking ahead and for self-play."""

from typing import Annotated

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.chance import below, scramble
from harmonies_bot.kernels.features import NO_RIVAL
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.node import NODE, SPACES, Node
from harmonies_bot.kernels.records import Array, Flag, Int64
from harmonies_bot.kernels.simd import bit_count, copy, lowest_bit
from harmonies_engine import MAX_PLAYERS
from harmonies_engine.layout import FULL_BOARD_EMPTY_CELLS

_SOLO_SPACES = 3


class Simulation:
    """A game whose bag and deck have no order: each draw is made when it is due."""

    seats: Annotated[Array, NODE, MAX_PLAYERS]
    players: Int64
    turn: Int64  # counted from 0
    last_round: Flag
    over: Flag
    spaces: Annotated[Array, np.int32, SPACES]
    row: Int64
    bag: Annotated[Array, np.int64, 6]
    bag_size: Int64
    deck: Int64  # a bit for each animal that it may hold
    deck_size: Int64
    # Two streams, so that taking a card does not change which tokens come.
    token_luck: Int64
    card_luck: Int64


@kernel
def _draw_token(game: Simulation) -> int:
    game.token_luck = scramble(game.token_luck)
    pick, color = below(game.token_luck, game.bag_size), 0
    while pick >= game.bag[color]:
        pick -= game.bag[color]
        color += 1
    game.bag[color] -= 1
    game.bag_size -= 1
    return 1 << t.COLOR_BITS * color


@kernel
def _draw_card(game: Simulation) -> int:
    game.card_luck = scramble(game.card_luck)
    cards = game.deck
    for _ in range(below(game.card_luck, bit_count(cards))):
        cards &= cards - 1
    card: int = 1 << lowest_bit(cards)
    game.deck ^= card
    game.deck_size -= 1
    return card


@kernel
def refill(game: Simulation) -> None:
    places = _SOLO_SPACES if game.players == 1 else SPACES
    for space in range(places):
        if not game.spaces[space] and game.bag_size >= 3:
            for _ in range(3):
                game.spaces[space] += _draw_token(game)
    while game.deck_size and bit_count(game.row) < places:
        game.row |= _draw_card(game)


@kernel
def _growing_stacks(node: Node) -> int:
    masks = node.masks
    low = masks[t.BROWN1] | masks[t.BROWN2] | masks[t.RED1]
    return bit_count((low | masks[t.MOUNTAIN1] | masks[t.MOUNTAIN2]) & ~node.cubes)


@kernel
def observe(game: Simulation, seat: int, node: Node) -> None:
    """Set `node` to what a seat sees. Its turns left are those after the current round."""
    copy(node, game.seats[seat])
    node.key = node.move_count = 0
    node.players, node.seat, node.row = game.players, seat, game.row
    for space in range(SPACES):
        node.spaces[space] = game.spaces[space]

    mover = game.turn % game.players
    refills = (game.bag_size + 8) // 9 if game.players == 1 else game.bag_size // 3
    node.turns_left = 0 if game.last_round else (mover + refills) // game.players
    node.bag_shares = 0
    for color in range(6):
        # A color's share of a full bag is about 17%. The classes part at 10%, 15% and 20%.
        share = 20 * game.bag[color] // max(game.bag_size, 1)
        node.bag_shares |= min(max(share - 1, 0), 3) << 2 * color

    node.empties_before = node.empties_after = NO_RIVAL
    node.rival_stacks = 0
    for other in range(game.players):
        empties = bit_count(game.seats[other].masks[t.EMPTY])
        if other != seat and empties < min(node.empties_before, node.empties_after):
            node.rival_stacks = _growing_stacks(game.seats[other])
        if other < seat:
            node.empties_before = min(node.empties_before, empties)
        elif other > seat:
            node.empties_after = min(node.empties_after, empties)


@kernel
def end_turn(game: Simulation, node: Node) -> None:
    """Play the turn that led to `node`, and refill."""
    seat = game.seats[node.seat]
    copy(seat, node)
    seat.took_tokens = seat.took_card = seat.declined_card = False
    game.row = node.row
    for space in range(SPACES):
        game.spaces[space] = node.spaces[space]
    if bit_count(node.masks[t.EMPTY]) <= FULL_BOARD_EMPTY_CELLS or not game.bag_size:
        game.last_round = True
    game.over = game.last_round and node.seat == game.players - 1
    game.turn += 1
    refill(game)
