"""The opponent. It imports the engine alone, and sees only what its seat sees."""

from collections.abc import Callable
from typing import Literal

from harmonies_bot.greedy import greedy_turn
from harmonies_engine import Move, Position

Level = Literal["easy", "medium", "hard", "expert"]


def choose_turn(
    position: Position,
    level: Level,
    *,
    seed: int = 0,
    on_fallback: Callable[[str], None] | None = None,
) -> list[Move]:
    """The rest of the turn of the seat to move, ending with end_turn."""
    return greedy_turn(position)


def warm_up() -> None:
    """Load everything that the first turn needs."""
