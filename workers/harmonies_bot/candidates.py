"""The turns that are worth a closer look."""

from collections import Counter

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.estimator import MOST_CACHE_BITS
from harmonies_bot.kernels.network import Network
from harmonies_bot.kernels.node import SPACES, Node
from harmonies_bot.kernels.playout import find_turns, revalue
from harmonies_bot.kernels.records import new
from harmonies_bot.kernels.search import Search
from harmonies_bot.kernels.simulation import Simulation
from harmonies_bot.levels import Style

_CROWDING = 0.4  # points off for each better turn with the same tokens, card and empty cells


def new_search(style: Style, salt: int) -> Search:
    search = new(Search)
    search.width, search.foresight = style.width, style.foresight
    search.rivalry, search.noise, search.salt = style.rivalry, style.noise, salt
    # Memory costs time when it is first touched, which a short search would not win back.
    budget = style.lookahead.budget if style.lookahead else 0
    search.estimator.cache_bits = min(max(budget // 4, 64).bit_length(), MOST_CACHE_BITS)
    return search


def best_turn(network: Network, search: Search, game: Simulation) -> Node:
    """The best turn of one beam over all spaces."""
    turn: Node = search.beams[find_turns(network, search, game)].copy()
    return turn


def varied_turns(network: Network, search: Search, game: Simulation) -> list[Node]:
    """Good turns that all end differently, best first. Each space gets a beam of its own."""
    spaces = {tokens: space for space, tokens in enumerate(game.spaces.tolist()) if tokens}
    took_tokens = game.seats[game.turn % game.players].took_tokens
    ranked: list[tuple[float, Node]] = []
    for space in [0] if took_tokens else spaces.values():
        search.skipped_spaces = (1 << SPACES) - 1 ^ 1 << space
        find_turns(network, search, game)
        beam = search.beams[search.first : search.first + search.kept].copy()
        revalue(network, search, game, beam)
        alike: Counter[tuple[int, ...]] = Counter()
        # Whole columns, since NumPy is slow to read the fields of one record.
        keys, values, rows, spirits = (beam[f].tolist() for f in ("key", "value", "row", "spirit"))
        empties = beam["masks"][:, t.EMPTY].tolist()
        for index in sorted({k: i for i, k in enumerate(keys)}.values(), key=lambda i: -values[i]):
            kind = rows[index], spirits[index], empties[index].bit_count()
            ranked.append((values[index] - _CROWDING * alike[kind], beam[index]))
            alike[kind] += 1
    search.skipped_spaces = 0
    return [turn for _, turn in sorted(ranked, key=lambda entry: -entry[0])]
