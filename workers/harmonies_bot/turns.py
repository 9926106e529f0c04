"""Choosing and analysing a turn at a level, with simpler levels to fall back on."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from math import inf
from time import monotonic
from typing import TypeVar

from harmonies_bot.analysis import Analysis, Candidate, after
from harmonies_bot.greedy import greedy_turn
from harmonies_bot.levels import LEVELS, STYLES, Level, Style, looking_ahead
from harmonies_engine import Deal, EndTurn, Game, Move, Position

TIME_LIMIT = 2.0

Bot = Callable[[Position], list[Move]]
"""Anything that plays: a function from a position to the rest of the turn, ending with end_turn."""

_Answer = TypeVar("_Answer")
_log = logging.getLogger(__name__)


class SearchFailed(RuntimeError):
    """The search failed at every level that was tried. The log has the causes."""


def analyse(
    position: Position,
    level: Level,
    count: int = 1,
    *,
    given: Sequence[Move] | None = None,
    seed: int = 0,
    budget: int | None = None,
    on_fallback: Callable[[str], None] | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> list[Candidate]:
    """Up to `count` different ways to finish the turn, best first, each with what it promises.

    The first is the turn that `choose_turn` plays with the same arguments. A `given` turn is valued
    on the same sampled refills and added at the end of the list, without changing the others:

        best, played = analyse(position, "expert", given=moves)
        print(played.points_lost)

    Raises IllegalMove or ValueError if `given` is not the whole rest of the turn, and SearchFailed
    where `choose_turn` would have to play without a search.
    """
    _check(position, level)
    if count < 1:
        raise ValueError(f"The count must be at least 1, not {count}.")
    if given is not None:
        check_turn(position, given)
    ask = partial(Analysis.candidates, count=count, given=given)
    return search(ask, position, level, seed, budget, on_fallback, time_limit)


def choose_turn(
    position: Position,
    level: Level,
    *,
    seed: int = 0,
    budget: int | None = None,
    on_fallback: Callable[[str], None] | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> list[Move]:
    """The rest of the turn of the seat to move, ending with end_turn.

    `budget` lowers the number of positions that the look-ahead aims for, and never raises it. A
    position, level, seed and budget always give the same moves, unless the look-ahead is still
    running after `time_limit` seconds and has to answer with its best so far. `on_fallback` is told
    of each level whose search fails.
    """
    _check(position, level)
    with suppress(SearchFailed):
        return search(
            lambda analysis: analysis.moves, position, level, seed, budget, on_fallback, time_limit
        )
    return greedy_turn(position)


def level_bot(
    level: Level,
    *,
    seed: int = 0,
    budget: int | None = None,
    on_fallback: Callable[[str], None] | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Bot:
    """A built-in level as a `Bot`, which plays as `choose_turn` does with these arguments."""
    return lambda position: choose_turn(
        position, level, seed=seed, budget=budget, on_fallback=on_fallback, time_limit=time_limit
    )


@cache
def warm_up() -> None:
    """Load the weights and every kernel, compiling those that are not in the cache."""
    position = Game.new(Deal.from_seed(0)).position
    Analysis(position, _within(STYLES["hard"], 0)).candidates(1, greedy_turn(position))


def check_turn(position: Position, moves: Sequence[Move]) -> None:
    if [move for move in moves if isinstance(move, EndTurn)] != list(moves[-1:]) or not moves:
        raise ValueError("The given turn must end with its only end_turn.")
    after(position, moves)


def _check(position: Position, level: Level) -> None:
    if level not in LEVELS:
        raise ValueError(f"The levels are {', '.join(LEVELS)}; there is no {level!r}.")
    if not position.legal_moves():
        raise ValueError("There is no move to make: the game is over, or the offer is hidden.")


def _within(style: Style, budget: int | None) -> Style:
    if style.lookahead and budget is not None and budget < style.lookahead.budget:
        return looking_ahead(budget)
    return style


def search(
    ask: Callable[[Analysis], _Answer],
    position: Position,
    level: Level,
    seed: int,
    budget: int | None,
    on_fallback: Callable[[str], None] | None,
    time_limit: float | None,
) -> _Answer:
    """What `ask` makes of the search at this level, or at the first simpler one that works."""
    for attempt in LEVELS[LEVELS.index(level) :: -1]:
        try:
            if STYLES[attempt].lookahead:
                warm_up()  # before the clock starts, or a cold process would choose differently
            deadline = inf if time_limit is None else monotonic() + time_limit
            return ask(Analysis(position, _within(STYLES[attempt], budget), seed, deadline))
        except Exception:
            _log.exception("The %s search failed; a simpler level takes over", attempt)
            if on_fallback:
                on_fallback(attempt)
    raise SearchFailed(f"The search failed at {level} and at every simpler level.")
