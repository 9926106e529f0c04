"""Every bot against every other, rated on the server's scale."""

from itertools import chain

from msgspec import Struct

from harmonies_bot.arena.matches import Outing
from harmonies_bot.arena.report import Report, aligned
from harmonies_engine.ratings import ANCHORS, Rating, rate


class Placing(Struct, frozen=True):
    """A built-in level keeps its fixed rating, with a deviation of 0."""

    bot: str
    rating: float
    deviation: float
    games: int
    win_rate: float


class Tournament(Struct, frozen=True):
    ratings: list[Placing]
    matches: list[Report]


def placings(matches: list[list[list[Outing]]]) -> list[Placing]:
    """From each two-seat match's deals, best first."""
    # Deal by deal, so that no rival's games weigh more for coming last.
    outings = list(chain.from_iterable(chain.from_iterable(zip(*matches, strict=True))))
    ratings = {str(level): anchor for level, anchor in ANCHORS.items()}
    for game in zip(outings[::2], outings[1::2], strict=True):
        before = [ratings.get(outing.bot, Rating()) for outing in game]
        after = rate(before, [1 if outing.win else 2 for outing in game], drift=False)
        ratings.update(zip((outing.bot for outing in game), after, strict=True))
    table = []
    for bot in dict.fromkeys(outing.bot for outing in outings):
        wins, rating = [outing.win for outing in outings if outing.bot == bot], ratings[bot]
        win_rate = round(sum(wins) / len(wins), 4)
        table.append(Placing(bot, rating.value, rating.deviation, len(wins), win_rate))
    return sorted(table, key=lambda placing: -placing.rating)


def as_table(tournament: Tournament) -> str:
    rows = [("bot", "rating", "deviation", "games", "wins")]
    rows += [
        (
            placing.bot,
            f"{placing.rating:.0f}",
            f"{placing.deviation:.0f}" if placing.deviation else "fixed",
            str(placing.games),
            f"{placing.win_rate:.1%}",
        )
        for placing in tournament.ratings
    ]
    lines = aligned(rows)
    if all(placing.deviation for placing in tournament.ratings):
        lines.append("Add a built-in level, to compare these ratings with a server's.")
    return "\n".join(lines)
