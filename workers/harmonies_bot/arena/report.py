"""Means, win rates and their 95% intervals. The unit is the deal, as its games share their luck."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from statistics import fmean, stdev

from msgspec import Struct

from harmonies_bot.arena.games import Forfeit, Match, Outing

_Z = 1.96
_SMALL_SAMPLE_T = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78}


class Estimate(Struct, frozen=True):
    """A mean and its interval. One deal gives no interval for a score."""

    mean: float
    low: float | None
    high: float | None


class Standing(Struct, frozen=True):
    """How one bot did. It has a win rate if it met another bot, and suns if it played solo.

    It has no score if its rivals forfeited every game.
    """

    bot: str
    score: Estimate | None
    win_rate: Estimate | None
    suns: Estimate | None
    cpu_ms_mean: float
    cpu_ms_max: float
    fallbacks: int
    forfeits: int


class Report(Struct, frozen=True):
    match: Match
    first_seed: int
    deals: int
    games: int
    turns_per_game: float
    standings: list[Standing]
    forfeits: list[Forfeit]


def summarize(match: Match, first_seed: int, deals: list[list[Outing]]) -> Report:
    outings = [outing for deal in deals for outing in deal]
    games = len(outings) // len(match.bots)
    turns = sum(len(outing.cpu_seconds) for outing in outings)
    standings = [_standing(match, bot, deals) for bot in dict.fromkeys(match.bots)]
    forfeits = [outing.forfeit for outing in outings if outing.forfeit]
    length = round(turns / games, 2)
    return Report(match, first_seed, len(deals), games, length, standings, forfeits)


def as_table(report: Report) -> str:
    rows = [("bot", "score", "wins", "suns", "CPU ms a turn", "most", "fallbacks", "forfeits")]
    rows += [
        (
            standing.bot,
            _with_interval(standing.score, ".1f"),
            _with_interval(standing.win_rate, ".1%"),
            _with_interval(standing.suns, ".2f"),
            f"{standing.cpu_ms_mean:.1f}",
            f"{standing.cpu_ms_max:.1f}",
            str(standing.fallbacks),
            str(standing.forfeits or ""),
        )
        for standing in report.standings
    ]
    totals = f"Deals: {report.deals}. Games: {report.games}, of {report.turns_per_game:.1f} turns."
    return "\n".join([*aligned(rows), f"{totals} Ranges are 95% intervals."])


def forfeit_lines(forfeits: Iterable[Forfeit]) -> list[str]:
    """One line for each bot: how often it failed in each way, and the first time in full."""
    by_bot = defaultdict(list)
    for forfeit in forfeits:
        by_bot[forfeit.bot].append(forfeit)
    lines = []
    for bot, its in sorted(by_bot.items()):
        counts = Counter(forfeit.fault.replace("_", " ") for forfeit in its)
        faults, first = ", ".join(f"{fault} {count}" for fault, count in counts.items()), its[0]
        where = f"Deal {first.seed}, turn {first.turn}"
        lines.append(f"Forfeits of {bot}: {faults}. {where}: {first.detail}")
    return lines


def aligned(
    rows: Sequence[Sequence[str]], gap: str = "  ", pad: Callable[[str, int], str] = str.ljust
) -> list[str]:
    """The lines of a table under its heading, without the columns that are empty."""
    columns = [
        [pad(cell, max(map(len, column))) for cell in column]
        for column in zip(*rows, strict=True)
        if any(column[1:])
    ]
    return [gap.join(row).rstrip() for row in zip(*columns, strict=True)]


def mean_of(samples: list[float]) -> Estimate:
    """With Student's interval."""
    mean, freedom = fmean(samples), len(samples) - 1
    if not freedom:
        return Estimate(round(mean, 3), None, None)
    quantile = _SMALL_SAMPLE_T.get(freedom, _Z + 2.37 / freedom + 3.3 / freedom**2)
    margin = quantile * stdev(samples) / sqrt(len(samples))
    return Estimate(round(mean, 3), round(mean - margin, 3), round(mean + margin, 3))


def rate_of(shares: list[float]) -> Estimate:
    """With Wilson's interval, which holds near 0 and 1 too. It errs wide for split deals."""
    rate, spread = fmean(shares), _Z**2 / len(shares)
    centre = (rate + spread / 2) / (1 + spread)
    margin = sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return Estimate(round(rate, 4), round(abs(centre - margin), 4), round(centre + margin, 4))


def _standing(match: Match, bot: str, deals: list[list[Outing]]) -> Standing:
    own = [[outing for outing in deal if outing.bot == bot] for deal in deals]
    outings = [outing for deal in own for outing in deal]
    wins = [
        sum(outing.win for outing in its) * len(match.bots) / len(deal)
        for its, deal in zip(own, deals, strict=True)
    ]
    suns = [float(outing.suns) for outing in outings if outing.suns is not None]
    cpu_ms = [1000 * seconds for outing in outings for seconds in outing.cpu_seconds] or [0.0]
    scores = [[outing.score for outing in deal if outing.score is not None] for deal in own]
    return Standing(
        bot,
        mean_of([fmean(deal) for deal in scores if deal]) if any(scores) else None,
        rate_of(wins) if len(set(match.bots)) > 1 else None,
        mean_of(suns) if suns else None,
        round(fmean(cpu_ms), 2),
        round(max(cpu_ms), 2),
        sum(outing.fallbacks for outing in outings),
        sum(outing.forfeit is not None for outing in outings),
    )


def _with_interval(estimate: Estimate | None, form: str) -> str:
    if estimate is None:
        return ""
    if estimate.low is None:
        return f"{estimate.mean:{form}}"
    return f"{estimate.mean:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"
