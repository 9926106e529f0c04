"""The opponent. It imports the engine alone, and sees only what its seat sees."""

from harmonies_bot.analysis import Candidate
from harmonies_bot.levels import LEVELS, REDUCED_BUDGET, Level
from harmonies_bot.review import review_turn
from harmonies_bot.turns import Bot, SearchFailed, analyse, choose_turn, level_bot, warm_up

__all__ = [
    "LEVELS",
    "REDUCED_BUDGET",
    "Bot",
    "Candidate",
    "Level",
    "SearchFailed",
    "analyse",
    "choose_turn",
    "level_bot",
    "review_turn",
    "warm_up",
]
