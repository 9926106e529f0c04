"""Whether the points that a review says were lost put the four levels in order. Fails if not.

Each game seats two levels, which change seats from one game to the next.
"""

import os
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from statistics import fmean, stdev
from time import process_time

import click
from tqdm import tqdm

from harmonies_bot import LEVELS, Level, choose_turn, review_turn, warm_up
from harmonies_engine import Deal, Game

FIRST_SEED = 5_000_000
TABLES: list[tuple[Level, Level]] = [("expert", "medium"), ("hard", "easy")]


def play(number: int) -> tuple[dict[Level, float], float]:
    """Each level's mean loss a turn, and the seconds that the review took."""
    levels = TABLES[number % 2][:: -1 if number // 2 % 2 else 1]
    game, spent = Game.new(Deal.from_seed(FIRST_SEED + number)), 0.0
    losses = defaultdict(list)
    while not game.position.over:
        level = levels[game.position.seat]
        moves = choose_turn(game.position, level, time_limit=None)
        started = process_time()
        losses[level].append(review_turn(game.position, moves)[1].points_lost)
        spent += process_time() - started
        game = game.play(moves)
    return {level: fmean(lost) for level, lost in losses.items()}, spent


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(2), default=50, help="For each level.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count() or 1)
def main(games: int, jobs: int) -> None:
    warm_up()
    with ProcessPoolExecutor(jobs) as pool:
        played = list(tqdm(pool.map(play, range(2 * games)), total=2 * games, leave=False))
    means = []
    for level in LEVELS:
        lost = [losses[level] for losses, _ in played if level in losses]
        means.append(fmean(lost))
        margin = 1.96 * stdev(lost) / len(lost) ** 0.5
        click.echo(f"{level}: {means[-1]:.2f} ± {margin:.2f} points lost a turn")
    seconds = [spent for _, spent in played]
    click.echo(f"CPU a review: {fmean(seconds):.1f} s, at most {max(seconds):.1f} s")
    if any(weaker <= stronger for weaker, stronger in pairwise(means)):
        sys.exit("The levels are out of order.")


if __name__ == "__main__":
    main()
