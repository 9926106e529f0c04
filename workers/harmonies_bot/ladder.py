"""The style of a bot of any rating: a blend of the two measured ones on either side."""

from itertools import pairwise

from harmonies_bot.levels import STYLES, Style, looking_ahead
from harmonies_engine.levels import LEAST_BOT_RATING, LEVEL_RATINGS

# Upwards it gains a regard for habitats, a wider beam, foresight and rivalry, and then playouts.
# `benchmarks/bot_ladder.py` checks the ratings.
RUNGS: dict[int, Style] = {
    LEAST_BOT_RATING: Style(width=1, foresight=0.0, rivalry=0, noise=4.6),
    900: Style(width=1, foresight=0.02, rivalry=0, noise=3.0),
    LEVEL_RATINGS["easy"]: STYLES["easy"],
    1250: Style(width=2, foresight=0.2, rivalry=0, noise=2.6),
    LEVEL_RATINGS["medium"]: STYLES["medium"],
    1630: Style(width=8, foresight=0.3, rivalry=0.03, noise=1.7),
    1800: Style(width=8, foresight=0.5, rivalry=0.15, noise=1.2),
    1970: Style(width=8),
    2090: looking_ahead(3_000),
    LEVEL_RATINGS["hard"]: STYLES["hard"],
    LEVEL_RATINGS["expert"]: STYLES["expert"],
}
_GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly between 0 and 1, whatever their stride


def rated_style(rating: float, turn: int) -> Style:
    """What cannot be blended, such as a beam of 1 and one of 2, alternates from turn to turn."""
    low, high = next(pair for pair in pairwise(RUNGS) if rating <= pair[1])
    if rating in (low, high):
        return RUNGS[int(rating)]
    weak, strong = RUNGS[low], RUNGS[high]
    share, dither = (rating - low) / (high - low), turn * _GOLDEN % 1

    def scaled(least: int, most: int) -> int:
        return int(least * (most / least) ** share + dither)

    if weak.lookahead and strong.lookahead:
        return looking_ahead(scaled(weak.lookahead.budget, strong.lookahead.budget))
    if strong.lookahead:
        return strong if dither < share else weak
    return Style(
        width=scaled(weak.width, strong.width),
        foresight=weak.foresight + share * (strong.foresight - weak.foresight),
        rivalry=weak.rivalry + share * (strong.rivalry - weak.rivalry),
        noise=weak.noise + share * (strong.noise - weak.noise),
    )
