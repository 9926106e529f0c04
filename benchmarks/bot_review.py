"""What a review costs, and whether the points lost a turn put the levels in order."""

from statistics import fmean
from time import process_time

import click

from harmonies_bot import LEVELS, REDUCED_BUDGET, analyse, choose_turn, warm_up
from harmonies_engine import Deal, Game

FIRST_SEED = 5_000_000


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=2, help="For each level, in self-play.")
def main(games: int) -> None:
    warm_up()
    for level in LEVELS:
        seconds, losses = [], []
        for seed in range(FIRST_SEED, FIRST_SEED + games):
            game, spent = Game.new(Deal.from_seed(seed)), 0.0
            while not game.position.over:
                moves = choose_turn(game.position, level, seed=seed, time_limit=None)
                started = process_time()
                _, played = analyse(
                    game.position, "expert", given=moves, budget=REDUCED_BUDGET, time_limit=None
                )
                spent += process_time() - started
                losses.append(played.points_lost)
                game = game.play(moves)
            seconds.append(spent)
        click.echo(
            f"{level}: {fmean(losses):.2f} points lost a turn; "
            f"CPU a review {fmean(seconds):.1f} s, at most {max(seconds):.1f} s"
        )


if __name__ == "__main__":
    main()
