"""The `arena` command."""

import os
from typing import get_args

import click
import msgspec
from tqdm import tqdm

from harmonies_bot.arena.entrants import EntrantError
from harmonies_bot.arena.matches import Match, play_deals
from harmonies_bot.arena.report import as_table, summarize
from harmonies_engine import MAX_PLAYERS, SIDES, MountainScoring, SideName


@click.command(context_settings={"show_default": True})
@click.argument("bots", nargs=-1, required=True)
@click.option("--deals", type=click.IntRange(1), default=100, help="How many deals to play.")
@click.option("--seed", type=int, default=0, help="The first deal's seed; the others count up.")
@click.option("--side", type=click.Choice(list(SIDES)), default="A", help="The side of the boards.")
@click.option("--spirits", is_flag=True, help="Play with spirit cards.")
@click.option(
    "--mountain-scoring",
    type=click.Choice(get_args(MountainScoring)),
    default="standard",
    help="1, 3, 7 or 1, 2, 3 points by height.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1),
    default=os.cpu_count() or 1,
    show_default="one for each core",
    help="Processes to play in.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def arena(
    bots: tuple[str, ...],
    deals: int,
    seed: int,
    side: SideName,
    spirits: bool,
    mountain_scoring: MountainScoring,
    jobs: int,
    as_json: bool,
) -> None:
    """Play bots against each other, and report scores and win rates.

    Name one bot for each seat: easy, medium, hard, expert, or your own as module:function. The
    function takes a harmonies_engine.Position and returns the list of its turn's moves. A level
    of another installation is level@folder, where the folder is its virtual environment. Every
    deal is played once for each rotation of the seats.

    \b
    Examples:
      harmonies arena hard medium
      harmonies arena my_bot:turn easy --deals 20 --json
      harmonies arena expert --side B --spirits
    """
    if len(bots) > MAX_PLAYERS:
        raise click.ClickException(f"A game has 1 to {MAX_PLAYERS} seats, not {len(bots)}.")
    match = Match(bots, side, spirits, mountain_scoring)
    outings = play_deals(match, range(seed, seed + deals), jobs)
    try:
        played = list(tqdm(outings, total=deals, unit="deal", disable=None, leave=False))
    except EntrantError as error:
        raise click.ClickException(str(error)) from error
    report = summarize(match, seed, played)
    click.echo(msgspec.json.format(msgspec.json.encode(report)) if as_json else as_table(report))
