"""The peak memory of one process over 1,000 turns, at all levels in turn. Fails above 400 MB."""

import resource
import sys
from itertools import count
from time import process_time

from harmonies_bot import LEVELS, choose_turn, warm_up
from harmonies_engine import Deal, Game

TURNS, LIMIT_MB = 1000, 400


def peak_mb() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def main() -> None:
    warm_up()
    print(f"ready after {process_time():.1f} s of CPU, at {peak_mb():.0f} MB")
    games = (Game.new(Deal.from_seed(n), 1 + n % 4, spirits=n % 3 == 0) for n in count())
    game = next(games)
    for turn in range(1, TURNS + 1):
        game = game.play(choose_turn(game.position, LEVELS[turn % len(LEVELS)]))
        if game.position.over:
            game = next(games)
        if turn % 250 == 0:
            print(f"{turn} turns: {peak_mb():.0f} MB")
    if peak_mb() > LIMIT_MB:
        sys.exit(f"That is more than {LIMIT_MB} MB.")


if __name__ == "__main__":
    main()
