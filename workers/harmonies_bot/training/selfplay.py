"""Games of the network against itself and its sparring partners, made examples by TD(lambda)."""

import numpy as np

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.chance import below, scramble
from harmonies_bot.kernels.features import turns_left
from harmonies_bot.kernels.jit import entry_point, kernel
from harmonies_bot.kernels.network import Network
from harmonies_bot.kernels.node import NODE
from harmonies_bot.kernels.records import Array, new
from harmonies_bot.kernels.rival import RIVALRY, wait_for_turn
from harmonies_bot.kernels.scoring import recount_water, score, standing
from harmonies_bot.kernels.search import MOST_WIDTH, NO_VALUE, Search, search_turn
from harmonies_bot.kernels.simd import copy
from harmonies_bot.kernels.simulation import Simulation, end_turn, refill

_MOST_TURNS = 36
_LAMBDA = 0.4  # for each turn
_NOBODY = -1
_CACHE_BITS = 9

# Seats, side B, spirits, linear mountains.
_Rules = tuple[int, bool, bool, bool]
_PLAIN: _Rules = (2, False, False, False)
_COMMON_RULES: dict[_Rules, float] = {  # with their shares of the games; the rest are any rules
    _PLAIN: 0.44,
    (1, False, False, False): 0.2,
    (2, True, True, False): 0.1,
    (4, False, False, False): 0.05,
}
_SEAT_COUNTS = (1, 1, 2, 2, 2, 3, 3, 4)


def self_play(
    network: Network, sparring: Network, games: int, width: int, seed: int
) -> tuple[Array, list[float]]:
    """The nodes played, each valued at its points to come, and the leads over `sparring`.

    A lead is that of a plain game in which the sparring partner did its best.
    """
    random = np.random.default_rng(seed)
    own, other = new(Search), new(Search)
    for search in (own, other):
        search.width, search.estimator.cache_bits = width, _CACHE_BITS
    own.foresight, own.rivalry = 1.0, RIVALRY
    examples = np.empty(games * _MOST_TURNS * (2 + 3 * width), NODE)
    count, leads = 0, []
    for _ in range(games):
        players, side, spirits, linear = rules = _draw_rules(random)
        partner, other.foresight = _draw_partner(random, players)
        game = new(Simulation)
        _set_up(game, players, int(side), spirits, linear, int(random.integers(1 << 62)))
        count += _play((network, sparring), (own, other), game, partner, examples[count:])
        if rules == _PLAIN and partner != _NOBODY and other.foresight == 1:
            leads.append(float(game.seats[1 - partner].expected - game.seats[partner].expected))
    return examples[:count], leads


def _draw_rules(random: np.random.Generator) -> _Rules:
    pick = random.random()
    for rules, share in _COMMON_RULES.items():
        pick -= share
        if pick < 0:
            return rules
    side, spirits, linear = (random.random(3) < (0.5, 0.6, 0.3)).tolist()
    return _SEAT_COUNTS[random.integers(len(_SEAT_COUNTS))], side, spirits, linear


def _draw_partner(random: np.random.Generator, players: int) -> tuple[int, float]:
    """The seat of a sparring partner, who plays for its own score alone, and its foresight.

    With little foresight it fills its board fast, as people do.
    """
    pick, seat = random.random(), int(random.integers(players))
    if players == 1 or pick < 0.35:
        return _NOBODY, 1.0
    return seat, 1.0 if pick < 0.75 else random.uniform(0.1, 0.6)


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
def _play(
    networks: tuple[Network, Network],
    searches: tuple[Search, Search],
    game: Simulation,
    partner: int,
    examples: Array,
) -> int:
    """Play a game, and count the examples: ends of turns, mid-turn nodes and waiting seats.

    The second network and search are the partner's.
    """
    count = 0
    while not game.over:
        learns = game.turn % game.players != partner
        network, search = networks[1 - learns], searches[1 - learns]
        for stage in range(3):
            for index in range(stage * MOST_WIDTH, stage * MOST_WIDTH + search.width):
                search.beams[index].hand_size = 0  # tells unused places from mid-turn nodes
        best = search.beams[search_turn(network, search, game)]
        searches[0].salt = searches[1].salt = search.salt  # one stream for the whole game
        end_turn(game, best)
        if learns:
            copy(examples[count], best)
            count = _add_mid_turn_nodes(search, examples, count + 1)
        # The search takes every rival to be strong, so a fast finisher is no example of one.
        if game.players > 1 and (game.turn % game.players != partner or searches[1].foresight == 1):
            wait_for_turn(search.rival, best)
            search.rival.after.expected = standing(search.rival.after) + best.rival_to_come
            copy(examples[count], search.rival.after)
            count += turns_left(search.rival.after) > 0
    for seat in range(game.players):
        game.seats[seat].expected = score(game.seats[seat])
        _set_targets(examples, count, seat, seat == partner, game.seats[seat].expected)
    return count


@kernel
def _add_mid_turn_nodes(search: Search, examples: Array, count: int) -> int:
    for stage in range(3):
        for index in range(stage * MOST_WIDTH, stage * MOST_WIDTH + search.width):
            node = search.beams[index]
            if node.hand_size and node.best_child > NO_VALUE:
                copy(examples[count], node)
                count += 1
    return count


@kernel
def _set_targets(examples: Array, count: int, seat: int, is_partner: bool, outcome: float) -> None:
    """A mid-turn node learns to match its best child. The others learn from the turns after.

    The partner's only examples are those in which it waits, so they stand in for its turns.
    """
    for index in range(count - 1, -1, -1):
        node = examples[index]
        if node.seat != seat:
            continue
        if node.hand_size:
            node.value = node.expected + node.best_child - node.value - score(node)
            continue
        node.value = outcome - score(node)
        if is_partner or not node.waiting:
            outcome = _LAMBDA * outcome + (1 - _LAMBDA) * node.expected
