"""The tables of docs/bot.md, on deals that played no part in training or tuning.

The rows that name the released bot need `make released` first.
"""

import os

import click
from tqdm import tqdm

from harmonies_bot import LEVELS
from harmonies_bot.arena.matches import Match, play_deals
from harmonies_bot.arena.report import as_table, summarize

FIRST_SEED = 3_000_000
OLD = {level: f"{level}@build/released/1.1.0" for level in LEVELS}
# Each with its number of deals. A deal is played once from every seat.
MATCHES = {
    "easy-old-easy": (Match(("easy", OLD["easy"])), 1000),
    "medium-old-medium": (Match(("medium", OLD["medium"])), 500),
    "medium-easy": (Match(("medium", "easy")), 500),
    "hard-medium": (Match(("hard", "medium")), 200),
    "expert-hard": (Match(("expert", "hard")), 50),
    "hard-old-expert": (Match(("hard", OLD["expert"])), 100),
    "expert-old-expert": (Match(("expert", OLD["expert"])), 80),
    "expert-solo": (Match(("expert",)), 80),
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(MATCHES)))
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count() or 1)
def main(names: tuple[str, ...], jobs: int) -> None:
    for name in names or MATCHES:
        match, deals = MATCHES[name]
        outings = play_deals(match, range(FIRST_SEED, FIRST_SEED + deals), jobs)
        played = list(tqdm(outings, name, total=deals, unit="deal", leave=False))
        click.echo(f"{name}\n{as_table(summarize(match, FIRST_SEED, played))}\n")


if __name__ == "__main__":
    main()
