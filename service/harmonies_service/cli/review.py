"""`harmonies review`: what each turn of a record cost, with no server."""

import asyncio
from collections.abc import Iterator
from typing import BinaryIO

import click
import msgspec
from tqdm import trange

from harmonies_engine import Replay
from harmonies_engine.grades import loss
from harmonies_service.cli.sheets import game_option, json_option, read_records, seat_label
from harmonies_service.cli.wording import reason_in_words, turn_in_words
from harmonies_service.features.analysis import judging
from harmonies_service.features.analysis.schemas import Outlook, Review, ReviewedTurn
from harmonies_service.features.analysis.store import StoredReview
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.features.games.play.seats import new_holder
from harmonies_service.features.games.wire.requests import BotSeat, NewGame
from harmonies_workers.bot import WorkerBot


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--turns", type=click.IntRange(0), default=3, help="How many to show for each seat.")
@game_option
@json_option
def review(file: BinaryIO, turns: int, game: int | None, as_json: bool) -> None:
    """Print the turns of a record that cost most, what was better, and why.

    FILE (- for standard input) is what GET /v1/games/{id}/record answers, or many such records,
    as `harmonies arena --records` writes them.
    """
    for record, replay in read_records(file, game, headings=not as_json):
        found = asyncio.run(_reviewed(record, replay))
        report = _report(record, replay, found, turns)
        click.echo(msgspec.json.encode(found) if as_json else "\n".join(report))


async def _reviewed(record: NewGame, replay: Replay) -> Review:
    bot_seats = [isinstance(seat, BotSeat) for seat in record.seats]
    known = tuple(filter(None, (new_holder(seat)[0].strength for seat in record.seats)))
    ratings = known if all(bot_seats) else None
    judged = [
        await judging.judge(WorkerBot(), Timeline(replay), bot_seats, index, ratings)
        for index in trange(len(replay.turns()), unit="turn", leave=False, disable=None)
    ]
    return judging.view(StoredReview("", len(bot_seats), len(judged), judged, ratings))


def _report(record: NewGame, replay: Replay, found: Review, shown: int) -> Iterator[str]:
    yield f"Turns reviewed: {found.turn_count}"
    for number, seat in enumerate(found.seats):
        turned = f" Its chance fell most at turn {seat.turning_point}." * bool(seat.turning_point)
        yield f"\n{seat_label(record, number)} lost {seat.points_lost:.1f} points a turn.{turned}"
        costly = [turn for turn in found.turns if turn.seat == number and turn.grade != "best"]
        for turn in sorted(costly, key=_loss, reverse=True)[:shown]:
            position = replay.games[turn.frame].position
            yield f"  Turn {turn.number} lost {turn.points_lost:.1f}{_chance(turn)}: {turn.grade}"
            yield f"    played: {turn_in_words(position, turn.moves)}{_scores(turn.played)}"
            yield f"    better: {turn_in_words(position, turn.best)}{_scores(turn.better)}"
            yield from (f"      {reason_in_words(reason)}" for reason in turn.reasons)


def _loss(turn: ReviewedTurn) -> float:
    return loss(turn.points_lost, judging.chance_lost(turn.played, turn.better))


def _chance(turn: ReviewedTurn) -> str:
    if not (turn.win_probabilities and turn.better):
        return ""
    left = turn.win_probabilities[turn.seat]
    return f", and left a chance to win of {left:.0%} against {turn.better.win_probability:.0%}"


def _scores(after: Outlook | None) -> str:
    return f" ({after.total} now, about {after.expected_score:.0f} at the end)" if after else ""
