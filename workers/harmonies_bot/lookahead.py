"""Choosing among good turns by playing each of them on, over sampled refills."""

from collections import Counter
from math import ceil, log2
from time import monotonic

from harmonies_bot.kernels.network import Network
from harmonies_bot.kernels.node import SPACES, Node
from harmonies_bot.kernels.playout import Playout, find_turns, play_out
from harmonies_bot.kernels.records import new
from harmonies_bot.kernels.search import Search
from harmonies_bot.kernels.simulation import Simulation
from harmonies_bot.levels import Lookahead

_CROWDING = 0.4  # points off for each better candidate with the same tokens and card
_PRIOR_SAMPLES = 3  # the search's own value of a turn counts as this many playouts
_MOST_SAMPLES = 64  # in one heat; near the end of a game, playouts cost next to nothing


def best_after_playouts(
    network: Network, search: Search, game: Simulation, lookahead: Lookahead, deadline: float
) -> Node:
    """Successive halving: each heat gets an equal share of the budget, and drops the worse half.

    All turns of a heat meet the same refills, so luck mostly cancels between them.
    """
    turns = _candidates(network, search, game)[: lookahead.candidates]
    playout, scratch = new(Playout), new(Simulation)
    playout.rounds, playout.win_points = lookahead.rounds, lookahead.win_points
    playout.own_width, playout.rival_width = lookahead.own_width, lookahead.rival_width

    merits = {index: _PRIOR_SAMPLES * float(turn.value) for index, turn in enumerate(turns)}
    luck = int(search.salt) >> 1
    for heats_left in range(ceil(log2(len(turns))), 0, -1):
        limit = search.evaluations + (lookahead.evaluations - search.evaluations) // heats_left
        for _ in range(_MOST_SAMPLES):
            luck += 1
            gains = {}
            for index in merits:
                if monotonic() > deadline:
                    return turns[max(merits, key=merits.__getitem__)]
                gains[index] = play_out(network, search, playout, game, scratch, turns[index], luck)
            merits = {index: merits[index] + gain for index, gain in gains.items()}
            if search.evaluations >= limit:
                break
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)
        merits = {index: merits[index] for index in ranked[: ceil(len(ranked) / 2)]}
    return turns[next(iter(merits))]


def _candidates(network: Network, search: Search, game: Simulation) -> list[Node]:
    """Good and varied turns, best first. Each space gets a beam of its own."""
    spaces = {tokens: space for space, tokens in enumerate(game.spaces.tolist()) if tokens}
    took_tokens = game.seats[game.turn % game.players].took_tokens
    ranked: list[tuple[float, Node]] = []
    for space in [0] if took_tokens else spaces.values():
        search.skipped_spaces = (1 << SPACES) - 1 ^ 1 << space
        find_turns(network, search, game)
        beam = search.beams[search.first : search.first + search.kept].copy()
        alike: Counter[tuple[int, int]] = Counter()
        for turn in sorted(beam, key=lambda turn: -turn.value):
            ranked.append((turn.value - _CROWDING * alike[turn.row, turn.spirit], turn))
            alike[turn.row, turn.spirit] += 1
    search.skipped_spaces = 0
    return [turn for _, turn in sorted(ranked, key=lambda entry: -entry[0])]
