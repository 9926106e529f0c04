"""Every bot against every other: points, ratings on the server's scale, and a crosstable."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from harmonies_bot.arena.fitting import Crosstable, fit
from harmonies_bot.arena.games import Outing
from harmonies_bot.arena.report import Report, aligned


class Placing(Struct, frozen=True):
    """A built-in level keeps its fixed rating, with a deviation of 0. A win is a point."""

    bot: str
    rating: float
    deviation: float
    games: int
    win_rate: float
    points: float
    forfeits: int


class Tournament(Struct, frozen=True):
    ratings: list[Placing]
    matches: list[Report]
    crosstable: Crosstable


def tournament(matches: list[list[list[Outing]]], reports: list[Report]) -> Tournament:
    """From each two-seat match's deals."""
    return Tournament(placings(matches), reports, _crosstable(matches))


def placings(matches: list[list[list[Outing]]]) -> list[Placing]:
    """The bot with most points comes first."""
    own, table = defaultdict(list), []
    for outing, _ in _duels(matches):
        own[outing.bot].append(outing)
    for bot, rating in fit(_crosstable(matches)).items():
        games, points = len(own[bot]), sum(outing.win for outing in own[bot])
        forfeits = sum(outing.forfeit is not None for outing in own[bot])
        record = (games, round(points / games, 4), points, forfeits)
        table.append(Placing(bot, rating.value, rating.deviation, *record))
    return sorted(table, key=lambda placing: (-placing.points, -placing.rating, placing.bot))


def _duels(matches: list[list[list[Outing]]]) -> Iterator[tuple[Outing, Outing]]:
    """Each outing with its rival's, which is the other of their pair in the deal."""
    for deal in chain.from_iterable(matches):
        yield from ((outing, deal[place ^ 1]) for place, outing in enumerate(deal))


def _crosstable(matches: list[list[list[Outing]]]) -> Crosstable:
    points: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for outing, rival in _duels(matches):
        points[outing.bot][rival.bot] += outing.win
    return points


def as_table(tournament: Tournament) -> str:
    placings, pair_games = tournament.ratings, tournament.matches[0].games
    numbers = [str(number) for number in range(1, len(placings) + 1)]
    rows = [("bot", "rating", "+-", "points", "forfeits", "#")]
    grid = [numbers]
    for number, placing in zip(numbers, placings, strict=True):
        deviation = f"{placing.deviation:.0f}" if placing.deviation else "fixed"
        rating, points = f"{placing.rating:.0f}", f"{placing.points:.1f}".removesuffix(".0")
        rows.append((placing.bot, rating, deviation, points, str(placing.forfeits or ""), number))
        taken = tournament.crosstable[placing.bot]
        grid.append(
            [
                "-" if rival is placing else f"{100 * taken[rival.bot] / pair_games:.0f}"
                for rival in placings
            ]
        )
    left, right = aligned(rows, gap=" "), aligned(grid, gap=" ", pad=str.rjust)
    lines = [f"{a:<{max(map(len, left))}}  {b}" for a, b in zip(left, right, strict=True)]
    lines.append(
        f"Each pair played {pair_games} games. A win is a point. The grid is the row's share, in %."
    )
    if all(placing.deviation for placing in placings):
        lines.append("Add a built-in level, to compare these ratings with a server's.")
    return "\n".join(lines)
