"""The built-in bot's levels and their ratings, which records, the server and the bot share."""

from typing import Literal

BotLevel = Literal["easy", "medium", "hard", "expert"]

# The gaps are what the measured games imply. See docs/ratings.md.
LEVEL_RATINGS: dict[BotLevel, int] = {"easy": 1050, "medium": 1500, "hard": 2150, "expert": 2250}
LEAST_BOT_RATING, MOST_BOT_RATING = 800, LEVEL_RATINGS["expert"]


def nearest_level(rating: float) -> BotLevel:
    """Halfway between two levels, it is the weaker."""
    return min(LEVEL_RATINGS, key=lambda level: abs(LEVEL_RATINGS[level] - rating))
