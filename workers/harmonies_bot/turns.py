"""Choosing a turn at a level, with simpler levels to fall back on."""

import logging
from collections.abc import Callable
from functools import cache
from math import inf
from time import monotonic

from msgspec.structs import replace

from harmonies_bot.encoding import decode, encode
from harmonies_bot.greedy import greedy_turn
from harmonies_bot.kernels.playout import find_turns
from harmonies_bot.kernels.records import new
from harmonies_bot.kernels.search import Search
from harmonies_bot.levels import LEVELS, STYLES, Level, Style
from harmonies_bot.lookahead import best_after_playouts
from harmonies_bot.weights import shipped_network
from harmonies_engine import Deal, Game, Move, Position

TIME_LIMIT = 2.0

_log = logging.getLogger(__name__)


def choose_turn(
    position: Position,
    level: Level,
    *,
    seed: int = 0,
    on_fallback: Callable[[str], None] | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> list[Move]:
    """The rest of the turn of the seat to move, ending with end_turn.

    A position, level and seed always give the same moves, unless the look-ahead is still running
    after `time_limit` seconds and has to answer with its best so far. `on_fallback` is told of
    each level whose search fails.
    """
    if level not in LEVELS:
        raise ValueError(f"The levels are {', '.join(LEVELS)}; there is no {level!r}.")
    if not position.legal_moves():
        raise ValueError("There is no move to make: the game is over, or the offer is hidden.")
    for attempt in LEVELS[LEVELS.index(level) :: -1]:
        try:
            if STYLES[attempt].lookahead:
                warm_up()  # before the clock starts, or a cold process would choose differently
            deadline = inf if time_limit is None else monotonic() + time_limit
            return searched_turn(position, STYLES[attempt], seed, deadline)
        except Exception:
            _log.exception("The %s search failed; a simpler level takes over", attempt)
            if on_fallback:
                on_fallback(attempt)
    return greedy_turn(position)


@cache
def warm_up() -> None:
    """Load the weights and every kernel, compiling those that are not in the cache."""
    expert = STYLES["expert"]
    assert expert.lookahead
    brief = replace(expert, width=1, lookahead=replace(expert.lookahead, evaluations=0))
    searched_turn(Game.new(Deal.from_seed(0)).position, brief)


def searched_turn(
    position: Position, style: Style, seed: int = 0, deadline: float = inf
) -> list[Move]:
    """The turn that the search finds in this style. Raises IllegalMove if the engine objects."""
    network, game, search = shipped_network(), encode(position), new(Search)
    search.width, search.foresight, search.noise = style.width, style.foresight, style.noise
    search.salt = (seed * 64 + position.turn) % (1 << 63)
    if style.lookahead:
        turn = best_after_playouts(network, search, game, style.lookahead, deadline)
    else:
        turn = search.beams[find_turns(network, search, game)]
    moves = decode(turn, position.side)
    for move in moves:
        position = position.apply(move)
    return moves
