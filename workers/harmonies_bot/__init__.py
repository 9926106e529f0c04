"""The opponent. It imports the engine alone, and sees only what its seat sees."""

from harmonies_bot.levels import LEVELS, Level
from harmonies_bot.turns import choose_turn, warm_up

__all__ = ["LEVELS", "Level", "choose_turn", "warm_up"]
