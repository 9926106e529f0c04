"""How often seats win, against the chances that `analyse` gave them. Fails if a tenth is far off.

Before each turn the mover gives every seat its chance, and then plays its first candidate. Games
have 2 to 4 seats, on either side, with and without spirits.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from tqdm import tqdm

from harmonies_bot import REDUCED_BUDGET, analyse, warm_up
from harmonies_bot.chances import with_ratings
from harmonies_engine import Deal, Game, judge
from harmonies_engine.levels import LEAST_BOT_RATING, LEVEL_RATINGS

FIRST_SEED = 4_200_000
PLOT = Path(__file__).parents[1] / "docs/images/bot-calibration.png"
MIXED_TOLERANCE, STRONG_TOLERANCE = 10, 7
# How often each level is seated, and then a bot of any rating below `hard`. `expert` costs most.
MIXED, STRONG = (9, 9, 5, 1, 12), (0, 0, 9, 1, 0)


class Forecasts(NamedTuple):
    """A game's chances by turn and seat, without and with the ratings, and each seat's win."""

    ratings: list[int]
    plain: NDArray[np.float64]
    rated: NDArray[np.float64]
    wins: NDArray[np.float64]


def play(weights: tuple[int, ...], seed: int) -> Forecasts:
    random, ratings = Random(seed), list[int]()
    for _ in range(random.choice((2, 2, 3, 4))):
        between = random.randint(LEAST_BOT_RATING, LEVEL_RATINGS["hard"])
        ratings += random.choices([*LEVEL_RATINGS.values(), between], weights)
    game = Game.new(
        Deal.from_seed(seed), len(ratings), side=random.choice("AB"), spirits=random.random() < 0.5
    )
    plain, rated = [], []
    while not (position := game.position).over:
        mover = ratings[position.seat]
        (best,) = analyse(position, mover, seed=seed, budget=REDUCED_BUDGET, time_limit=None)
        plain.append(best.win_probabilities)
        rated.append(with_ratings(position, best, ratings).win_probabilities)
        game = game.play(best.moves)
    winners = judge(game.position).winners
    wins = [(seat in winners) / len(winners) for seat in range(len(ratings))]
    return Forecasts(ratings, np.array(plain), np.array(rated), np.array(wins))


def by_tenth(
    games: list[Forecasts], *, rated: bool, only: int | None = None
) -> NDArray[np.float64]:
    """For all seats, or those of one rating: each tenth's mean chance, and its wins, in %."""
    pairs = 100 * np.array(
        [
            (chance, game.wins[seat])
            for game in games
            for seat, rating in enumerate(game.ratings)
            if only in (None, rating)
            for chance in (game.rated if rated else game.plain)[:, seat]
        ]
    )
    tenths = np.minimum(pairs[:, 0] // 10, 9)
    return np.array([pairs[tenths == tenth].mean(axis=0) for tenth in np.unique(tenths)])


def draw(curves: dict[str, NDArray[np.float64]]) -> None:
    figure = Figure(figsize=(5.5, 5.5), layout="constrained")
    axes = figure.subplots()
    ends = np.array([0, 100])
    band = MIXED_TOLERANCE
    axes.fill_between(ends, ends - band, ends + band, color="0.9", label=f"within {band} points")
    for name, curve in curves.items():
        axes.plot(*curve.T, marker="o", label=name)
    axes.set(xlim=ends, ylim=ends, xlabel="chance given, %", ylabel="games won, %")
    axes.legend()
    figure.savefig(PLOT, dpi=100)


def report(name: str, curve: NDArray[np.float64]) -> float:
    errors = " ".join(f"{won - given:+5.1f}" for given, won in curve)
    click.echo(f"{name:28} won less given, by tenth: {errors}")
    return float(np.abs(np.diff(curve)).max())


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(100), default=800, help="At mixed tables.")
@click.option("--strong-games", type=click.IntRange(0), default=170, help="Of hard and expert.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count() or 1)
def main(games: int, strong_games: int, jobs: int) -> None:
    warm_up()
    seeds = range(FIRST_SEED, FIRST_SEED + games + strong_games)
    with ProcessPoolExecutor(jobs) as pool:
        mixed, strong = (
            list(tqdm(pool.map(partial(play, weights), part), total=len(part), disable=None))
            for weights, part in ((MIXED, seeds[:games]), (STRONG, seeds[games:]))
        )
    told, untold = by_tenth(mixed, rated=True), by_tenth(mixed, rated=False)
    draw({f"{games} mixed games, with ratings": told, "without": untold})
    missed = report("mixed, with ratings", told) > MIXED_TOLERANCE
    report("mixed, without", untold)
    for level, rating in LEVEL_RATINGS.items():
        report(f"{level}, with ratings", by_tenth(mixed, rated=True, only=rating))
        report(f"{level}, without", by_tenth(mixed, rated=False, only=rating))
    if strong:
        missed |= report("hard and expert", by_tenth(strong, rated=False)) > STRONG_TOLERANCE
    if missed:
        sys.exit("A tenth is too far off.")


if __name__ == "__main__":
    main()
