"""Games of the network against itself, turned into examples by TD(lambda)."""

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.chance import below, scramble
from harmonies_bot.kernels.jit import entry_point, kernel
from harmonies_bot.kernels.network import Network
from harmonies_bot.kernels.node import NODE
from harmonies_bot.kernels.records import Array, new
from harmonies_bot.kernels.scoring import recount_water, score
from harmonies_bot.kernels.search import MOST_WIDTH, Search, search_turn
from harmonies_bot.kernels.simd import copy
from harmonies_bot.kernels.simulation import Simulation, begin_turn, end_turn, refill

_MOST_TURNS = 36
_LAMBDA = 0.4  # for each turn
_PLAIN_GAMES = 0.5  # the share with two seats, side A, standard mountains and no spirits
_SEAT_COUNTS = (1, 1, 2, 2, 2, 3, 4)


def self_play(network: Network, games: int, width: int, seed: int) -> tuple[Array, list[int]]:
    """The nodes played, each valued at its points to come, and the scores of the plain games."""
    random = np.random.default_rng(seed)
    search = new(Search)
    search.width, search.foresight = width, 1.0
    examples = np.empty(games * _MOST_TURNS * (1 + 3 * width), NODE)
    count, scores = 0, []
    for _ in range(games):
        plain = random.random() < _PLAIN_GAMES
        players = 2 if plain else _SEAT_COUNTS[random.integers(len(_SEAT_COUNTS))]
        side, spirits, linear = random.random(3) < (0 if plain else (0.5, 0.6, 0.25))
        game = new(Simulation)
        _set_up(game, players, int(side), spirits, linear, int(random.integers(1 << 62)))
        count += _play(network, search, game, examples[count:])
        if plain:
            scores += game.seats["value"][:players].astype(int).tolist()
    return examples[:count], scores


@entry_point
def _set_up(
    game: Simulation, players: int, side: int, spirits: bool, linear: bool, seed: int
) -> None:
    game.players = players
    game.token_luck, game.card_luck = seed, scramble(seed + 1)
    game.deck, game.deck_size = (1 << t.ANIMAL_COUNT) - 1, t.ANIMAL_COUNT
    for color in range(6):
        game.bag[color] = t.FULL_BAG[color]
        game.bag_size += t.FULL_BAG[color]
    spirit_count = t.CARD_COUNT - t.ANIMAL_COUNT
    for seat in range(players):
        node = game.seats[seat]
        node.side, node.linear_mountains = side, linear
        node.masks[t.EMPTY] = t.EVERYWHERE[side]
        for cell in range(t.LANES):
            node.kinds[cell] = t.EMPTY
        recount_water(node)
        if spirits:
            # No choice, or a spirit that looks poor at first would never be learned.
            spirit = t.ANIMAL_COUNT + below(scramble(seed + 2 + seat), spirit_count)
            node.offer[0] = node.offer[1] = spirit
    refill(game)


@entry_point
def _play(network: Network, search: Search, game: Simulation, examples: Array) -> int:
    """Play a game, and count the examples: each turn's end, and its beams' mid-turn nodes."""
    count = 0
    while not game.over:
        begin_turn(game, search.root)
        for index in range(len(search.beams)):
            search.beams[index].hand_size = 0  # tells unused places from mid-turn nodes
        best = search.beams[search_turn(network, search)]
        end_turn(game, best)
        copy(examples[count], best)
        count += 1
        for stage in range(3):
            for index in range(stage * MOST_WIDTH, stage * MOST_WIDTH + search.width):
                if search.beams[index].hand_size:
                    copy(examples[count], search.beams[index])
                    count += 1
    for seat in range(game.players):
        _set_targets(examples, count, seat, score(game.seats[seat]))
    return count


@kernel
def _set_targets(examples: Array, count: int, seat: int, final_score: int) -> None:
    """A mid-turn node learns from its best child, and a turn's end from the turns after it."""
    outcome = float(final_score)
    for index in range(count - 1, -1, -1):
        node = examples[index]
        if node.seat != seat:
            continue
        if node.hand_size:
            node.value = node.best_child - score(node)
        else:
            estimate, node.value = node.value, outcome - score(node)
            outcome = _LAMBDA * outcome + (1 - _LAMBDA) * estimate
