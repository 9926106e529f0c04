"""The `arena` command."""

import os
from itertools import combinations
from typing import BinaryIO, get_args

import click
import msgspec
from msgspec.structs import replace
from tqdm import tqdm

from harmonies_bot.arena import round_robin
from harmonies_bot.arena.entrants import EntrantError, load_entrant
from harmonies_bot.arena.matches import Match, Outing, play_deals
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
@click.option(
    "--round-robin",
    "each_pair",
    is_flag=True,
    help="Play a two-seat match between each pair of the bots, and rate them.",
)
@click.option(
    "--records",
    type=click.File("wb"),
    metavar="FILE",
    help="Write each game's record to this file, one on a line.",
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
    each_pair: bool,
    records: BinaryIO | None,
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
      harmonies arena my_bot:turn easy medium hard --round-robin
    """
    if each_pair and not 1 < len(bots) == len(set(bots)):
        raise click.ClickException("A round robin needs two or more bots, each named once.")
    if not each_pair and len(bots) > MAX_PLAYERS:
        raise click.ClickException(f"A game has 1 to {MAX_PLAYERS} seats, not {len(bots)}.")
    seatings: list[tuple[str, ...]] = list(combinations(bots, 2)) if each_pair else [bots]
    matches = [Match(seating, side, spirits, mountain_scoring) for seating in seatings]
    try:
        for bot in bots:  # Fail before the first match, and before the file is opened.
            load_entrant(bot, 0, print)
        played = [_play(match, range(seed, seed + deals), jobs, records) for match in matches]
    except EntrantError as error:
        raise click.ClickException(str(error)) from error
    reports = [summarize(match, seed, its) for match, its in zip(matches, played, strict=True)]
    tournament = (
        round_robin.Tournament(round_robin.placings(played), reports) if each_pair else None
    )
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(tournament or reports[0])))
    else:
        ratings = [round_robin.as_table(tournament)] if tournament else []
        click.echo("\n\n".join([*map(as_table, reports), *ratings]))


def _play(match: Match, seeds: range, jobs: int, records: BinaryIO | None) -> list[list[Outing]]:
    if records:
        records.flush()  # Click opens a file on first use, and that should fail before any game.
    outings, played = play_deals(match, seeds, jobs, records=bool(records)), []
    for deal in tqdm(outings, total=len(seeds), unit="deal", disable=None, leave=False):
        if records:
            records.writelines(outing.record + b"\n" for outing in deal if outing.record)
        played.append([replace(outing, record=b"") for outing in deal])
    return played
