"""The tables of docs/bot.md: every level on deals that played no part in training or tuning."""

import os

import click
from tqdm import tqdm

from harmonies_bot.arena.matches import Match, play_deals
from harmonies_bot.arena.report import as_table, summarize

FIRST_SEED = 1_000_000
# The first deals had a part in setting medium's noise.
FIRST_SEED_WITH_MEDIUM = 2_000_000
EXPERTS = ("expert", "expert")
MATCHES = {
    "easy": (Match(("easy", "easy")), 200),
    "medium": (Match(("medium", "medium")), 200),
    "hard": (Match(("hard", "hard")), 200),
    "expert": (Match(EXPERTS), 200),
    "medium-easy": (Match(("medium", "easy")), 200),
    "hard-medium": (Match(("hard", "medium")), 200),
    "expert-hard": (Match(("expert", "hard")), 200),
    "side-b": (Match(EXPERTS, side="B"), 20),
    "spirits": (Match(EXPERTS, spirits=True), 20),
    "linear": (Match(EXPERTS, mountain_scoring="linear"), 20),
    "solo": (Match(("expert",)), 30),
    "three-seats": (Match(("expert",) * 3), 12),
    "four-seats": (Match(("expert",) * 4), 12),
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(MATCHES)))
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count() or 1)
def main(names: tuple[str, ...], jobs: int) -> None:
    for name in names or MATCHES:
        match, deals = MATCHES[name]
        first = FIRST_SEED_WITH_MEDIUM if "medium" in name else FIRST_SEED
        outings = play_deals(match, range(first, first + deals), jobs)
        played = list(tqdm(outings, name, total=deals, unit="deal", leave=False))
        click.echo(f"{name}\n{as_table(summarize(match, first, played))}\n")


if __name__ == "__main__":
    main()
