"""Whether reviews put the levels in order, give steady grades and say why. Fails if not.

It reviews the levels' seats in files of records, such as `harmonies arena --records` writes.
Without any, it plays games of its own.
"""

import json
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, pairwise
from statistics import fmean
from time import process_time
from typing import NamedTuple, TextIO

import click
import msgspec
from tqdm import tqdm

from harmonies_bot import LEVELS, Candidate, Level, review_turn, warm_up
from harmonies_bot.arena.matches import Match, play_deals
from harmonies_engine import EndTurn, Game, Move, Position
from harmonies_engine.grades import Grade, grade
from harmonies_engine.reasons import reasons

FIRST_SEED = 5_000_000
TABLES = [Match(("medium", "easy")), Match(("expert", "hard"))]
BAD = ("mistake", "blunder")


class Judged(NamedTuple):
    level: Level
    points_lost: float
    grade: Grade
    again: Grade | None  # a blunder's grade with another seed
    codes: list[str]
    explained: bool
    seconds: float


def grade_of(best: Candidate, played: Candidate) -> Grade:
    return grade(played.points_lost, (best.win_probability or 0) - (played.win_probability or 0))


def judge(level: Level, position: Position, moves: list[Move]) -> Judged:
    started = process_time()
    best, played = review_turn(position, moves)
    why = reasons(position, best.moves, moves)
    seconds, first, lost = process_time() - started, grade_of(best, played), played.points_lost
    again = grade_of(*review_turn(position, moves, seed=1)) if first == "blunder" else None
    explained = any(r.code != "scores" or (r.points or 0) > lost / 2 for r in why)
    return Judged(level, lost, first, again, [r.code for r in why], explained, seconds)


def review(line: bytes) -> list[Judged]:
    record, judged = json.loads(line), []
    game, turn = Game.from_record(record, 0), []
    for move in msgspec.convert(record["moves"], list[Move]):
        turn.append(move)
        if isinstance(move, EndTurn):
            if level := record["seats"][game.position.seat].get("level"):
                judged.append(judge(level, game.position, turn))
            game, turn = game.play(turn), []
    return judged


def own_records(deals: int, jobs: int) -> list[bytes]:
    seeds = range(FIRST_SEED, FIRST_SEED + deals)
    played = chain.from_iterable(play_deals(table, seeds, jobs, records=True) for table in TABLES)
    return [outing.record for deal in played for outing in deal if outing.record]


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.File())
@click.option("--deals", type=click.IntRange(1), default=15, help="For each pair of levels.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count() or 1)
def main(files: tuple[TextIO, ...], deals: int, jobs: int) -> None:
    warm_up()
    records = [line.encode() for file in files for line in file] or own_records(deals, jobs)
    with ProcessPoolExecutor(jobs) as pool:
        games = tqdm(pool.map(review, records), total=len(records), leave=False, disable=None)
        turns = list(chain.from_iterable(games))
    means, met = [], {}
    for level in LEVELS:
        if not (own := [turn for turn in turns if turn.level == level]):
            continue
        means.append(fmean(turn.points_lost for turn in own))
        cpu = 1000 * fmean(turn.seconds for turn in own)
        grades = dict(Counter(turn.grade for turn in own).most_common())
        click.echo(f"{level}: {len(own)} turns, each {means[-1]:.2f} lost, {cpu:.0f} ms; {grades}")
    met["the levels are in order"] = all(weak > strong for weak, strong in pairwise(means))

    bad = [turn for turn in turns if turn.grade in BAD and turn.level in ("easy", "medium")]
    click.echo(f"first reasons: {Counter(code for t in bad for code in t.codes[:1]).most_common()}")
    for claim, cases, least in (
        ("mistakes and blunders are explained", [turn.explained for turn in bad], 0.95),
        ("blunders stay bad with another seed", [t.again in BAD for t in turns if t.again], 0.9),
        ("expert's turns pass", [t.grade not in BAD for t in turns if t.level == "expert"], 0.98),
    ):
        click.echo(f"{claim}: {sum(cases)} of {len(cases)}")
        met[claim] = sum(cases) >= least * len(cases)
    if missed := [claim for claim in met if not met[claim]]:
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
