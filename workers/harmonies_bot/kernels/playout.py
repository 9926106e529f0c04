"""The kernels that the bot calls: find good turns, value them, and see how they may go on.

A call from Python costs as much as fifty estimates, so they take many turns at once.
"""

from math import exp, sqrt

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.chance import below, scramble
from harmonies_bot.kernels.jit import entry_point, kernel
from harmonies_bot.kernels.network import Network
from harmonies_bot.kernels.node import Node
from harmonies_bot.kernels.records import Array
from harmonies_bot.kernels.rival import RIVALRY
from harmonies_bot.kernels.scoring import recount_fields, recount_water, standing
from harmonies_bot.kernels.search import Search, begin_turn, evaluate, search_turn
from harmonies_bot.kernels.simd import copy
from harmonies_bot.kernels.simulation import Simulation, end_turn, observe
from harmonies_engine import MAX_PLAYERS

# A playout's outcome is an array: the seat's expected score, its lead over the mean of its rivals,
# and each seat's chance to win.
SCORE, LEAD, CHANCES = range(3)
OUTCOME_SIZE = CHANCES + MAX_PLAYERS

_SYMMETRIES = 4
_LAST_ROUND_WIDTH = 3
# In a playout of so many rounds, the first has a wider beam. It meets nearly the same table in
# every sample, so what a beam of 1 misses there would never average out.
_LONG_PLAYOUT = 3
_DOUBT = 0.72  # the lead that multiplies the odds by e, for each square root of the points to come
_NO_DOUBT = 1e-4  # small enough for a cube to break a tie


@entry_point
def count_groups(game: Simulation) -> None:
    """Finish a game that was just filled in."""
    for seat in range(game.players):
        recount_water(game.seats[seat])
        recount_fields(game.seats[seat])


@entry_point
def ended_turn(game: Simulation, node: Node) -> None:
    """Set `node` to the turn of the seat to move, which has nothing left to do but end it."""
    observe(game, game.turn % game.players, node)


@entry_point
def find_turns(network: Network, search: Search, game: Simulation) -> int:
    return search_turn(network, search, game)


@entry_point
def revalue(network: Network, search: Search, game: Simulation, turns: Array) -> None:
    """Give turns their mean value over the mirror images, in which the network errs differently."""
    for turn in turns:
        total = 0.0
        for symmetry in range(_SYMMETRIES):
            search.symmetry = symmetry
            begin_turn(search, game)
            evaluate(network, search, turn)
            total += turn.value
        turn.value = total / _SYMMETRIES


@kernel
def _offer_spirits(game: Simulation, luck: int) -> None:
    """Guess the offers that rivals have yet to choose from."""
    for seat in range(game.players):
        offer = game.seats[seat].offer
        for place in range(2 * (offer[0] == t.HIDDEN_SPIRIT)):
            luck = scramble(luck)
            offer[place] = t.ANIMAL_COUNT + below(luck, t.CARD_COUNT - t.ANIMAL_COUNT)


@kernel
def _judge(game: Simulation, seat: int, outcome: Array) -> None:
    """Fill in the outcome of a game that is over, or in which `seat` has just moved."""
    seats, players = game.seats, game.players
    if players > 1:
        waiting = seats[(seat + 1) % players]
        waiting.expected = standing(waiting) + seats[seat].rival_to_come
    best = scores = to_come = 0.0
    for other in range(players):
        node, so_far = seats[other], standing(seats[other])
        node.expected = so_far if game.over else max(node.expected, so_far)
        best, scores = max(best, node.expected), scores + node.expected
        to_come += node.expected - so_far
    own = seats[seat].expected
    outcome[SCORE] = np.floor(own) if game.over else own
    outcome[LEAD] = own - (scores - own) / max(players - 1, 1)

    doubt = _NO_DOUBT if game.over else _DOUBT * sqrt(1 + to_come / players)
    odds = 0.0
    for other in range(players):
        outcome[CHANCES + other] = exp((seats[other].expected - best) / doubt)
        odds += outcome[CHANCES + other]
    for other in range(players):
        outcome[CHANCES + other] /= odds


@kernel
def _play_round(network: Network, search: Search, game: Simulation, width: int) -> None:
    stop = game.turn + game.players
    while not game.over and (game.turn < stop or game.last_round):
        search.width = _LAST_ROUND_WIDTH if game.last_round else width
        end_turn(game, search.beams[search_turn(network, search, game)])


@entry_point
def play_out(
    network: Network,
    search: Search,
    game: Simulation,
    start: Simulation,
    turns: Array,
    luck: int,
    outcomes: Array,
) -> None:
    """Play on from each turn with the same refills, by `luck`, with `game` as memory.

    `outcomes` gets one for each turn and each round. A playout that reaches the last round goes on
    to the end.
    """
    search.symmetry, search.rivalry = luck % _SYMMETRIES, RIVALRY
    for index in range(len(turns)):
        copy(game, start)
        game.token_luck, game.card_luck = scramble(luck), scramble(~luck)
        end_turn(game, turns[index])
        _offer_spirits(game, game.card_luck + 1)
        width = 2 if outcomes.shape[1] >= _LONG_PLAYOUT else 1
        for outcome in outcomes[index]:
            _play_round(network, search, game, width)
            width = 1
            _judge(game, turns[index].seat, outcome)
