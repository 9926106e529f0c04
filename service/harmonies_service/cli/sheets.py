"""`harmonies score` and `harmonies replay`: score sheets from files, with no server."""

from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO

import click
import msgspec

from harmonies_engine import CARDS, CATEGORIES, ExplainedScore, Replay
from harmonies_service.cli import typed_files
from harmonies_service.features.catalog.schemas import ScoreRequest
from harmonies_service.features.catalog.scoring import score_board
from harmonies_service.features.games.play.starting import replay_of
from harmonies_service.features.games.wire.requests import BotSeat, NewGame, OpenSeat
from harmonies_service.migrations import upgrades
from harmonies_service.refusal import Refusal, invalid
from harmonies_service.wire.spelling import same_word
from harmonies_service.wire.visible_text import printable

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, as the API answers."
)
game_option = click.option(
    "--game",
    type=click.IntRange(1),
    metavar="N",
    help="Take only the Nth record of a file that has many, counting from 1.",
)


@click.command()
@click.argument("file", type=click.File("rb"))
@json_option
def score(file: BinaryIO, as_json: bool) -> None:
    """Print the score sheet of a board.

    \b
    FILE (- for standard input) is JSON, with each stack bottom first:
      {"side": "A",
       "board": {"c3": ["brown", "green"], "c4": ["green"]},
       "cards": [{"id": "koala", "placed": 1}]}
    """
    try:
        explained = score_board(typed_files.read(file, ScoreRequest))
    except Refusal as refusal:
        if _has_stray(refusal, "/moves"):
            raise click.ClickException(
                "This is a game's record, not a board. `harmonies replay` scores that."
            ) from None
        raise typed_files.explained(refusal) from None
    click.echo(msgspec.json.encode(explained) if as_json else "\n".join(_sheet(explained)))


@click.command()
@click.argument("file", type=click.File("rb"))
@game_option
@json_option
def replay(file: BinaryIO, game: int | None, as_json: bool) -> None:
    """Check a game's record move by move, and print its result.

    FILE (- for standard input) is what GET /v1/games/{id}/record answers, or many such records,
    as `harmonies arena --records` writes them.
    """
    for record, played in read_records(file, game, headings=not as_json):
        click.echo(
            msgspec.json.encode(played.result()) if as_json else "\n".join(_report(record, played))
        )


def read_records(
    file: BinaryIO, only: int | None, *, headings: bool
) -> Iterator[tuple[NewGame, Replay]]:
    """Each record of the file, or the one with this number. Of many, it can print each's number."""
    for number, (value, more) in enumerate(typed_files.values(file), 1):
        if only not in (None, number):
            continue
        many = more or number > 1
        try:
            checked = _checked(value)
        except click.ClickException as error:
            raise click.ClickException(f"Game {number}: " * many + error.message) from None
        if many and headings and not only:
            click.echo("\n" * (number > 1) + f"== Game {number} ==")
        yield checked
        if only:
            return
    if only:
        raise click.ClickException(f"There is no game {only}: the file ends with game {number}.")


def _checked(value: Any) -> tuple[NewGame, Replay]:
    try:
        return (record := typed_files.typed(value, NewGame)), _replayed(record)
    except Refusal as refusal:
        if _has_stray(refusal, "/status"):
            raise click.ClickException(
                "This is a game, not its record. GET /v1/games/{id}/record gives that."
            ) from None
        raise typed_files.explained(refusal) from None


def _has_stray(refusal: Refusal, pointer: str) -> bool:
    return any(fault.pointer == pointer for fault in refusal.fields.get("errors", ()))


def seat_label(record: NewGame, seat: int) -> str:
    holder = record.seats[seat]
    name = getattr(holder, "name", None)
    if isinstance(holder, BotSeat) and not name:
        name = f"{holder.rating or holder.level} bot"
    return f"Seat {seat} ({printable(name)})" if name else f"Seat {seat}"


def _replayed(record: NewGame) -> Replay:
    if record.deal is None and record.seed is None:
        raise invalid("/deal", "A record needs its `deal`.", "missing_field")
    if OpenSeat() in record.seats:
        raise invalid("/seats", "A record has no open seat.", "not_allowed")
    played = replay_of(record)
    if record.result is not None:
        if (result := played.result()) is None:
            raise invalid(
                "/result",
                "The record has a result, but its moves do not end the game.",
                "impossible",
            )
        actual = msgspec.json.decode(msgspec.json.encode(result))
        former = upgrades.ranks_until_release_1_1(actual, [r.seat for r in played.resignations])
        if record.result.get("ranks") == former:
            actual["ranks"] = former
        _compare(record.result, actual, "/result")
    return played


def _compare(claimed: Any, actual: Any, at: str) -> None:
    """Check the record's claims, but not their details: two rivers can be equally good."""
    if isinstance(claimed, Mapping) and isinstance(actual, Mapping):
        for written, value in claimed.items():
            if (name := same_word(written, actual)) and name != "details":
                _compare(value, actual[name], f"{at}/{name}")
    elif isinstance(claimed, list) and isinstance(actual, list) and len(claimed) == len(actual):
        for index, (value, other) in enumerate(zip(claimed, actual, strict=True)):
            _compare(value, other, f"{at}/{index}")
    elif claimed != actual and not (isinstance(claimed, str) and same_word(claimed, [str(actual)])):
        raise invalid(at, f"The record says {claimed}, but its moves give {actual}.", "impossible")


def _report(record: NewGame, played: Replay) -> Iterator[str]:
    position, result = played.game.position, played.result()
    resigned = {gone.seat for gone in played.resignations}
    if result:
        yield f"Every move is legal. The game ended: {result.reason.replace('_', ' ')}."
    elif played.over:
        yield f"Every move is legal. The game was abandoned in turn {position.turn}."
    else:
        yield f"Every move is legal. The game is not over: it stands in turn {position.turn}."
    for seat in range(len(record.seats)):
        rank = f": rank {result.ranks[seat]}" if result else ""
        yield f"\n{seat_label(record, seat)}{rank}{', resigned' * (seat in resigned)}"
        yield from _sheet(position.explain(seat))
    if result and result.suns is not None:
        yield f"\nSuns: {result.suns}"
    elif result:
        yield f"\nWon by seat {' and seat '.join(map(str, result.winners))}"


def _sheet(explained: ExplainedScore) -> Iterator[str]:
    for category in CATEGORIES:
        yield f"{category.capitalize():<10}{getattr(explained, category):>4}"
        for detail in explained.details:
            if detail.category == category:
                card = [CARDS[detail.card].name] if detail.card else []
                yield f"{detail.points:>18}  {' '.join([*card, *detail.cells])}"
    yield f"{'Total':<10}{explained.total:>4}"
