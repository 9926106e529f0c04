"""`harmonies review`: what each turn of a record cost, with no server."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import BinaryIO

import click
import msgspec
from tqdm import trange

from harmonies_engine import (
    ChooseSpirit,
    EndTurn,
    Move,
    PlaceCube,
    PlaceToken,
    Position,
    Replay,
    TakeCard,
    TakeTokens,
)
from harmonies_service.cli.sheets import game_option, json_option, read_records, seat_label
from harmonies_service.features.analysis import reviewing
from harmonies_service.features.analysis.schemas import Review, ReviewedTurn
from harmonies_service.features.analysis.store import StoredReview
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.features.games.wire.requests import BotSeat, NewGame
from harmonies_workers.bot import WorkerBot


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--turns", type=click.IntRange(0), default=3, help="How many to show for each seat.")
@game_option
@json_option
def review(file: BinaryIO, turns: int, game: int | None, as_json: bool) -> None:
    """Print the turns of a record that cost most, and what was better.

    FILE (- for standard input) is what GET /v1/games/{id}/record answers, or many such records,
    as `harmonies arena --records` writes them.
    """
    for record, replay in read_records(file, game, headings=not as_json):
        found = asyncio.run(_reviewed(record, replay))
        report = _report(record, replay, found, turns)
        click.echo(msgspec.json.encode(found) if as_json else "\n".join(report))


async def _reviewed(record: NewGame, replay: Replay) -> Review:
    bot_seats = [isinstance(seat, BotSeat) for seat in record.seats]
    judged = [
        await reviewing.judge(WorkerBot(), Timeline(replay), bot_seats, index)
        for index in trange(len(replay.turns()), unit="turn", leave=False, disable=None)
    ]
    return reviewing.view(StoredReview("", len(bot_seats), len(judged), judged))


def _report(record: NewGame, replay: Replay, found: Review, shown: int) -> Iterator[str]:
    yield f"Turns reviewed: {found.turn_count}"
    for seat, mean in enumerate(found.seats):
        yield f"\n{seat_label(record, seat)} lost {mean.points_lost:.1f} points a turn."
        costly = [turn for turn in found.turns if turn.seat == seat and turn.points_lost]
        for turn in sorted(costly, key=lambda turn: -turn.points_lost)[:shown]:
            position = replay.games[turn.frame].position
            yield f"  Turn {turn.number} lost {turn.points_lost:.1f}{_chance(turn)}"
            yield f"    played: {_told(position, turn.moves)}"
            yield f"    better: {_told(position, turn.best)}"


def _chance(turn: ReviewedTurn) -> str:
    chances = turn.win_probabilities
    return f", and left a chance to win of {chances[turn.seat]:.0%}" if chances else ""


def _told(position: Position, moves: Sequence[Move]) -> str:
    return "; ".join(filter(None, (_in_words(position, move) for move in moves)))


def _in_words(position: Position, move: Move) -> str:
    match move:
        case ChooseSpirit(card):
            return f"choose the {card}"
        case TakeTokens(space):
            return f"take {', '.join(position.spaces[space])}"
        case TakeCard(card):
            return f"take the {card}"
        case PlaceToken(color, cell):
            return f"{color} on {cell}"
        case PlaceCube(card, cell):
            return f"{card} cube on {cell}"
        case EndTurn(discard):
            return f"swap out the {discard}" if discard else ""
