"""How often seats win, against the chances that `analyse` gave them. Fails if a tenth is 7 off.

Before each turn the mover's own level gives every seat its chance, and then plays its first
candidate. Games have 2 to 4 seats, on either side, with and without spirits.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from tqdm import tqdm

from harmonies_bot import LEVELS, REDUCED_BUDGET, Level, analyse, warm_up
from harmonies_engine import Deal, Game, judge

FIRST_SEED = 4_200_000
PLOT = Path(__file__).parents[1] / "docs/images/bot-calibration.png"
TOLERANCE = 7
STRONG: set[Level] = {"hard", "expert"}
# How often each level is seated, at a mixed table and at a strong one. `expert` costs the most.
SEATINGS = ((3, 3, 3, 1), (0, 0, 9, 1))


class Forecasts(NamedTuple):
    """A game's chances by turn and seat, and each seat's share of the win."""

    levels: list[Level]
    chances: NDArray[np.float64]
    wins: NDArray[np.float64]


def play(seed: int) -> Forecasts:
    random = Random(seed)
    levels = random.choices(LEVELS, SEATINGS[seed % 3 == 0], k=random.choice((2, 2, 3, 4)))
    game = Game.new(
        Deal.from_seed(seed), len(levels), side=random.choice("AB"), spirits=random.random() < 0.5
    )
    chances = []
    while not game.position.over:
        level = levels[game.position.seat]
        (best,) = analyse(game.position, level, seed=seed, budget=REDUCED_BUDGET, time_limit=None)
        chances.append(best.win_probabilities)
        game = game.play(best.moves)
    winners = judge(game.position).winners
    wins = [(seat in winners) / len(winners) for seat in range(len(levels))]
    return Forecasts(levels, np.array(chances), np.array(wins))


def by_tenth(games: list[Forecasts], levels: set[Level]) -> NDArray[np.float64]:
    """For the seats of these levels: each tenth's mean chance, and its share of wins, in %."""
    pairs = 100 * np.array(
        [
            (chance, game.wins[seat])
            for game in games
            for seat, level in enumerate(game.levels)
            if level in levels
            for chance in game.chances[:, seat]
        ]
    )
    tenths = np.minimum(pairs[:, 0] // 10, 9)
    return np.array([pairs[tenths == tenth].mean(axis=0) for tenth in np.unique(tenths)])


def draw(curves: dict[str, NDArray[np.float64]]) -> None:
    figure = Figure(figsize=(5.5, 5.5), layout="constrained")
    axes = figure.subplots()
    ends = np.array([0, 100])
    axes.fill_between(
        ends, ends - TOLERANCE, ends + TOLERANCE, color="0.9", label=f"within {TOLERANCE} points"
    )
    for name, curve in curves.items():
        axes.plot(*curve.T, marker="o", label=name)
    axes.set(xlim=ends, ylim=ends, xlabel="chance given, %", ylabel="games won, %")
    axes.legend()
    figure.savefig(PLOT, dpi=100)


@click.command(help=__doc__)
@click.option("--games", "count", type=click.IntRange(30), default=500)
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count() or 1)
def main(count: int, jobs: int) -> None:
    warm_up()
    with ProcessPoolExecutor(jobs) as pool:
        played = pool.map(play, range(FIRST_SEED, FIRST_SEED + count))
        games = list(tqdm(played, total=count, unit="game", leave=False))
    strong = [game for game in games if STRONG.issuperset(game.levels)]
    mixed = [game for game in games if not STRONG.issuperset(game.levels)]
    curves = {
        f"all {len(games)} games": by_tenth(games, set(LEVELS)),
        f"the {len(strong)} with only hard and expert": by_tenth(strong, STRONG),
    }
    draw(curves)
    parts = {f"{level} in the other games": by_tenth(mixed, {level}) for level in LEVELS}
    for name, curve in (curves | parts).items():
        errors = " ".join(f"{won - given:+5.1f}" for given, won in curve)
        click.echo(f"{name:36} won less given, by tenth: {errors}")
    if any(np.abs(np.diff(curve)).max() > TOLERANCE for curve in curves.values()):
        sys.exit(f"A tenth is more than {TOLERANCE} points off.")


if __name__ == "__main__":
    main()
