"""The players of an arena: a level, a rating, `level@installation` or `module:function`."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from difflib import get_close_matches
from functools import partial
from importlib import import_module
from pathlib import Path
from traceback import extract_tb
from typing import Literal, cast

from harmonies_bot.arena.installations import installation
from harmonies_bot.levels import LEVELS
from harmonies_bot.turns import Bot, level_bot, warm_up
from harmonies_engine import ACTIONS, EndTurn, Move, Position, action_of
from harmonies_engine.levels import LEAST_BOT_RATING, MOST_BOT_RATING, BotLevel

Fault = Literal["load", "crash", "illegal_move", "overrun"]

_LONGEST_MESSAGE = 400
_RATINGS = {str(rating) for rating in range(LEAST_BOT_RATING, MOST_BOT_RATING + 1)}


class EntrantError(Exception):
    """A bot that cannot be found, or that failed its turn. The message is one line."""

    def __init__(self, message: str, fault: Fault = "load") -> None:
        # It can quote a bot's own words, which must not steer the terminal.
        line = "".join(c if c.isprintable() else " " for c in message)
        super().__init__(line[:_LONGEST_MESSAGE] + "..." * (len(line) > _LONGEST_MESSAGE))
        self.fault = fault


def built_in(name: str) -> BotLevel | int | None:
    """The level or the rating that the name is, if it is one."""
    if name in LEVELS:
        return name
    if not (name.isascii() and name.isdigit()):
        return None
    if name not in _RATINGS:
        raise EntrantError(f"A rating is from {LEAST_BOT_RATING} to {MOST_BOT_RATING}, not {name}.")
    return int(name)


def is_function(name: str) -> bool:
    """Whether the name is that of a user's function. Raises EntrantError if it names no bot."""
    if built_in(name):
        return False
    if "@" in name:
        if name.partition("@")[0] not in LEVELS:
            raise EntrantError(f"{name!r} must start with a level ({', '.join(LEVELS)}).")
        return False
    module_name, _, function_name = name.partition(":")
    if not module_name or not function_name:
        guess = "".join(f" Did you mean {level}?" for level in get_close_matches(name, LEVELS, 1))
        raise EntrantError(
            f"{name!r} is neither a level ({', '.join(LEVELS)}) nor a module:function.{guess}"
        )
    if module_name.endswith(".py"):
        raise EntrantError(f"Name the module without .py: {module_name[:-3]}:{function_name}.")
    return True


def load_entrant(name: str, seed: int, on_fallback: Callable[[str], None]) -> Bot:
    """The named bot, for one game. A turn that is not a built-in level's is checked."""
    if strength := built_in(name):
        warm_up()
        # With no time limit, a busy machine gives the same results as an idle one.
        return level_bot(strength, seed=seed, on_fallback=on_fallback, time_limit=None)
    bot = _user_function(name) if is_function(name) else _installed_level(name, seed, on_fallback)
    return partial(_checked_turn, name, bot)


def _installed_level(name: str, seed: int, on_fallback: Callable[[str], None]) -> Bot:
    level, _, folder = name.partition("@")
    try:
        return partial(installation(Path(folder)).play, level, seed, on_fallback)
    except OSError as error:
        raise EntrantError(f"{folder!r} is no virtual environment: {_one_line(error)}") from error


def _user_function(name: str) -> Callable[[Position], object]:
    module_name, _, function_name = name.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        with redirect_stdout(sys.stderr):
            module = import_module(module_name)
    except (Exception, SystemExit) as error:
        raise EntrantError(f"Cannot import {module_name}: {_one_line(error)}") from error
    function: Callable[[Position], object] | None = getattr(module, function_name, None)
    if not callable(function):
        taken = " Python has a module of that name." * (module_name in sys.stdlib_module_names)
        raise EntrantError(f"The module {module_name} has no function {function_name}.{taken}")
    return function


def _checked_turn(
    name: str, function: Callable[[Position], object], position: Position
) -> list[Move]:
    try:
        with redirect_stdout(sys.stderr):  # a bot's prints must not spoil the JSON
            moves = function(position)
    except (Exception, SystemExit) as error:
        frame = extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}, line {frame.lineno}"
        raise EntrantError(f"{name} raised {_one_line(error)} ({place}).", "crash") from error
    if fault := _fault_in(moves, position):
        raise EntrantError(f"{name} {fault}", "illegal_move")
    # The engine's own moves, since a bot's may hold NumPy's integers, which no record can.
    return [ACTIONS[action_of(move)] for move in cast(list[Move], moves)]


def _fault_in(moves: object, position: Position) -> str | None:
    if not isinstance(moves, list | tuple):
        return f"returned {type(moves).__name__}, not a list of moves."
    for count, move in enumerate(moves, 1):
        if not isinstance(move, Move):
            return f"returned a {type(move).__name__} among its moves."
        try:
            position = position.apply(move)
            action_of(move)
        except (ValueError, TypeError, LookupError) as error:
            return f"made the illegal move {move!r}: {error}"
        if isinstance(move, EndTurn):
            return "went on moving after its EndTurn." if count < len(moves) else None
    return "did not finish its moves with EndTurn."


def _one_line(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
