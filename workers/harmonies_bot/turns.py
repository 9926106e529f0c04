"""Choosing and analysing a turn at a level, with simpler levels to fall back on."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from math import inf
from time import monotonic
from typing import TypeVar

from harmonies_bot.analysis import Analysis, Candidate, after
from harmonies_bot.chances import with_ratings
from harmonies_bot.greedy import greedy_turn
from harmonies_bot.ladder import rated_style
from harmonies_bot.levels import LEVELS, STYLES, Level, Style, looking_ahead
from harmonies_engine import Deal, EndTurn, Game, Move, Position
from harmonies_engine.levels import LEAST_BOT_RATING, LEVEL_RATINGS, MOST_BOT_RATING, nearest_level

TIME_LIMIT = 2.0

Bot = Callable[[Position], list[Move]]
"""Anything that plays: a function from a position to the rest of the turn, ending with end_turn."""

_Answer = TypeVar("_Answer")
_log = logging.getLogger(__name__)


class SearchFailed(RuntimeError):
    """The search failed at every level that was tried. The log has the causes."""


def analyse(
    position: Position,
    level: Level | int,
    count: int = 1,
    *,
    given: Sequence[Move] | None = None,
    ratings: Sequence[float] | None = None,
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

    The chances assume that all seats play alike, unless `ratings` has each seat's. Those change no
    turn and no other figure.

    Raises IllegalMove or ValueError if `given` is not the whole rest of the turn, and SearchFailed
    where `choose_turn` would have to play without a search.
    """
    _check(position, level)
    check_ratings(position, ratings)
    if count < 1:
        raise ValueError(f"The count must be at least 1, not {count}.")
    if given is not None:
        check_turn(position, given)
    ask = partial(Analysis.candidates, count=count, given=given)
    found = search(ask, position, level, seed, budget, on_fallback, time_limit)
    return [with_ratings(position, each, ratings) for each in found] if ratings else found


def choose_turn(
    position: Position,
    level: Level | int,
    *,
    seed: int = 0,
    budget: int | None = None,
    on_fallback: Callable[[str], None] | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> list[Move]:
    """The rest of the turn of the seat to move, ending with end_turn.

    `level` is a level's name, or any rating from 800 to `expert`'s.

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
    level: Level | int,
    *,
    seed: int = 0,
    budget: int | None = None,
    on_fallback: Callable[[str], None] | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Bot:
    """A level or a rating as a `Bot`, which plays as `choose_turn` does with these arguments."""
    if not isinstance(level, str):
        _check_level(level)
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


def check_ratings(position: Position, ratings: Sequence[float] | None) -> None:
    if ratings is not None and (
        len(ratings) != len(position.players) or not all(0 <= each <= 5000 for each in ratings)
    ):
        raise ValueError("There must be one rating for each seat, from 0 to 5000.")


def _check_level(level: Level | int) -> None:
    if isinstance(level, int | float):
        if not LEAST_BOT_RATING <= level <= MOST_BOT_RATING:
            raise ValueError(f"A rating is {LEAST_BOT_RATING} to {MOST_BOT_RATING}, not {level}.")
    elif level not in LEVELS:
        raise ValueError(f"The levels are {', '.join(LEVELS)}; there is no {level!r}.")


def _check(position: Position, level: Level | int) -> None:
    _check_level(level)
    if not position.legal_moves():
        raise ValueError("There is no move to make: the game is over, or the offer is hidden.")


def _within(style: Style, budget: int | None) -> Style:
    if style.lookahead and budget is not None and budget < style.lookahead.budget:
        return looking_ahead(budget)
    return style


def _attempts(level: Level | int, turn: int) -> list[tuple[Level, Style]]:
    """A rating goes by the name of its nearest level."""
    rating = LEVEL_RATINGS[level] if isinstance(level, str) else level
    style = STYLES[level] if isinstance(level, str) else rated_style(level, turn)
    simpler = [(name, STYLES[name]) for name in LEVELS[::-1] if LEVEL_RATINGS[name] < rating]
    return [(nearest_level(rating), style), *simpler]


def search(
    ask: Callable[[Analysis], _Answer],
    position: Position,
    level: Level | int,
    seed: int,
    budget: int | None,
    on_fallback: Callable[[str], None] | None,
    time_limit: float | None,
) -> _Answer:
    """What `ask` makes of the search at this level, or at the first simpler one that works."""
    for attempt, style in _attempts(level, position.turn):
        try:
            if style.lookahead:
                warm_up()  # before the clock starts, or a cold process would choose differently
            deadline = inf if time_limit is None else monotonic() + time_limit
            return ask(Analysis(position, _within(style, budget), seed, deadline))
        except Exception:
            _log.exception("The %s search failed; a simpler level takes over", attempt)
            if on_fallback:
                on_fallback(attempt)
    raise SearchFailed(f"The search failed at {level} and at every simpler level.")
