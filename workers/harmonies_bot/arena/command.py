"""The `arena` command."""

import os
import secrets
import signal
from itertools import combinations
from math import isnan
from typing import BinaryIO, get_args

import click
import msgspec
from msgspec.structs import replace
from tqdm import tqdm

from harmonies_bot.arena import round_robin
from harmonies_bot.arena.entrants import EntrantError
from harmonies_bot.arena.games import Match, Outing, Referee
from harmonies_bot.arena.hosting import close_hosts
from harmonies_bot.arena.matches import play_matches, unloadable
from harmonies_bot.arena.report import as_table, forfeit_lines, summarize
from harmonies_engine import MAX_PLAYERS, SIDES, MountainScoring, SideName

_TURN_SECONDS = 60.0  # with forfeits, so that an endless loop cannot hang the run
_SECRET_BITS = 62  # so that the last deal's seed too is one that a server takes


@click.command(context_settings={"show_default": True})
@click.argument("bots", nargs=-1, required=True)
@click.option("--deals", type=click.IntRange(1), default=100, help="How many deals to play.")
@click.option(
    "--seed",
    type=int,
    show_default="0",
    help="The first deal's seed; the others count up. A bot can find a small seed from the opening,"
    " and then knows every token to come.",
)
@click.option(
    "--secret-deals",
    is_flag=True,
    help="Draw a seed that no bot can find. The report gives it, so that the run can be repeated.",
)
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
@click.option("--matches", "each_match", is_flag=True, help="Print each pair's own table too.")
@click.option(
    "--turn-seconds",
    type=click.FloatRange(0, 86_400, min_open=True),
    show_default=f"none, or {_TURN_SECONDS:g} with forfeits",
    help="The time for a turn of a module:function, which then runs in a process of its own. This"
    " is no sandbox.",
)
@click.option(
    "--on-error",
    type=click.Choice(["stop", "forfeit"]),
    default="stop",
    help="Whether a crash, an illegal move or an overrun stops the run, or loses that game.",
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
    seed: int | None,
    secret_deals: bool,
    side: SideName,
    spirits: bool,
    mountain_scoring: MountainScoring,
    jobs: int,
    each_pair: bool,
    each_match: bool,
    turn_seconds: float | None,
    on_error: str,
    records: BinaryIO | None,
    as_json: bool,
) -> None:
    """Play bots against each other, and report scores and win rates.

    Name one bot for each seat: easy, medium, hard, expert, a rating such as 1700, or your own as
    module:function. The function takes a harmonies_engine.Position and returns the list of its
    turn's moves. A level of another installation is level@folder, where the folder is its virtual
    environment. Every deal is played once for each rotation of the seats.

    \b
    Examples:
      harmonies arena hard medium
      harmonies arena my_bot:turn easy --deals 20 --json
      harmonies arena expert --side B --spirits
      harmonies arena my_bot:turn easy medium hard --round-robin
      harmonies arena ada:turn bo:turn easy --round-robin --secret-deals \\
        --turn-seconds 2 --on-error forfeit
    """
    if each_pair and not 1 < len(bots) == len(set(bots)):
        raise click.ClickException("A round robin needs two or more bots, each named once.")
    if not each_pair and len(bots) > MAX_PLAYERS:
        raise click.ClickException(f"A game has 1 to {MAX_PLAYERS} seats, not {len(bots)}.")
    if secret_deals and seed is not None:
        raise click.ClickException("Give either --seed or --secret-deals.")
    if turn_seconds and isnan(turn_seconds):
        raise click.ClickException("--turn-seconds must be a number.")
    first = secrets.randbits(_SECRET_BITS) if secret_deals else seed or 0
    forfeits = on_error == "forfeit"
    referee = Referee(
        turn_seconds or (_TURN_SECONDS if forfeits else None), forfeits, bool(records)
    )
    seatings: list[tuple[str, ...]] = list(combinations(bots, 2)) if each_pair else [bots]
    matches = [Match(seating, side, spirits, mountain_scoring) for seating in seatings]
    # As Ctrl-C, so that no bot is left running.
    on_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # Fail before the first match, and before the file is opened.
        referee = replace(referee, unloadable=unloadable(bots, referee))
        for bot, why in referee.unloadable.items():
            click.echo(f"{bot} will forfeit its games. {why}", err=True)
        played = _play(matches, range(first, first + deals), jobs, referee, records)
    except EntrantError as error:
        raise click.ClickException(str(error)) from error
    finally:
        close_hosts()
        signal.signal(signal.SIGTERM, on_terminate)
    reports = [summarize(match, first, its) for match, its in zip(matches, played, strict=True)]
    tournament = round_robin.tournament(played, reports) if each_pair else None
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(tournament or reports[0])))
        return
    tables = [as_table(report) for report in reports if each_match or not tournament]
    click.echo("\n\n".join([*tables, *([round_robin.as_table(tournament)] if tournament else [])]))
    for line in forfeit_lines(forfeit for report in reports for forfeit in report.forfeits):
        click.echo(line)
    if secret_deals:
        click.echo(f"To play these deals again, give --seed {first}.")


def _play(
    matches: list[Match], seeds: range, jobs: int, referee: Referee, records: BinaryIO | None
) -> list[list[list[Outing]]]:
    """Each match's deals."""
    if records:
        records.flush()  # Click opens a file on first use, and that should fail before any game.
    outings, played = play_matches(matches, seeds, jobs, referee), []
    total = len(matches) * len(seeds)
    for deal in tqdm(outings, total=total, unit="deal", disable=None, leave=False):
        if records:
            records.writelines(outing.record + b"\n" for outing in deal if outing.record)
        played.append([replace(outing, record=b"") for outing in deal])
    return [played[first : first + len(seeds)] for first in range(0, total, len(seeds))]
