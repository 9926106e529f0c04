"""The rating that a bot shows, against the one that it was asked for. Fails if one is 75 off.

Each plays the levels near it, with two seats, from both.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import log

import click
import numpy as np

from harmonies_bot import Level, choose_turn, warm_up
from harmonies_engine import Deal, Game, judge
from harmonies_engine.levels import LEVEL_RATINGS

FIRST_SEED = 6_000_000
RATINGS = (800, 1200, 1350, 1600, 1750, 1900, 2050)
RIVALS: list[Level] = ["easy", "medium", "hard"]  # `expert` costs nine times as much as `hard`
TOLERANCE = 75
FARTHEST = 350  # Games across a wider gap cost as much, and tell little.


def wins(rating: int, level: Level, seed: int) -> float:
    won = 0.0
    for seat in range(2):
        game = Game.new(Deal.from_seed(seed))
        while not (position := game.position).over:
            mover = rating if position.seat == seat else level
            game = game.play(choose_turn(position, mover, seed=seed, time_limit=None))
        winners = judge(game.position).winners
        won += (seat in winners) / len(winners)
    return won


def performance(rivals: list[Level], games: int, won: float) -> tuple[int, float]:
    """The rating that would expect these wins from so many games with each, and its 95% margin."""
    scale = np.arange(3000)
    gaps = np.array([LEVEL_RATINGS[level] for level in rivals]) - scale[:, None]
    chances = 1 / (1 + 10 ** (gaps / 400))
    best = int(np.abs(games * chances.sum(axis=1) - won).argmin())
    return best, 1.96 * 400 / log(10) / (games * chances[best] @ (1 - chances[best])) ** 0.5


@click.command(help=__doc__)
@click.argument("ratings", nargs=-1, type=int)
@click.option("--deals", type=click.IntRange(1), default=150, help="Against each level.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count() or 1)
def main(ratings: tuple[int, ...], deals: int, jobs: int) -> None:
    warm_up()
    seeds, errors = range(FIRST_SEED, FIRST_SEED + deals), []
    with ProcessPoolExecutor(jobs) as pool:
        for rating in ratings or RATINGS:
            rivals = [level for level in RIVALS if abs(LEVEL_RATINGS[level] - rating) <= FARTHEST]
            won = {level: sum(pool.map(partial(wins, rating, level), seeds)) for level in rivals}
            shown, margin = performance(rivals, 2 * deals, sum(won.values()))
            results = ", ".join(f"{n / deals / 2:.1%} against {level}" for level, n in won.items())
            click.echo(f"{rating}: {shown} ± {margin:.0f}, from {results}")
            errors.append(abs(shown - rating))
    if max(errors) > TOLERANCE:
        sys.exit(f"A rating is more than {TOLERANCE} off.")


if __name__ == "__main__":
    main()
