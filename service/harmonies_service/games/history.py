"""What the log says was played."""

from collections.abc import Iterable, Sequence

from harmonies_engine import Move
from harmonies_service.games.refusal import Refusal
from harmonies_service.games.setup import RECORD_FORMAT, BotSeat, PlayerSeat, Record, Resignation
from harmonies_service.store.records import Event, Table


def standing(events: Iterable[Event]) -> tuple[list[Move], list[Resignation]]:
    """The moves that were not undone, and the resignations among them."""
    moves: list[Move] = []
    gone: list[Resignation] = []
    previous = None
    for event in events:
        if event.type == "moved" and event.move:
            moves.append(event.move)
        elif event.type == "undone":
            moves.pop()
            gone = [Resignation(g.seat, min(g.after_moves, len(moves)), g.reason) for g in gone]
        elif event.type == "resigned" and event.seat is not None:
            by_clock = previous and previous.type == "timed_out" and previous.at == event.at
            gone.append(
                Resignation(event.seat, len(moves), "timeout" if by_clock else "resignation")
            )
        previous = event
    return moves, gone


def record_of(table: Table, events: Sequence[Event]) -> Record:
    if not table.over:
        raise Refusal(
            "game_not_over", f"The game is {table.status}. Its record shows the deal, so it waits."
        )
    moves, resignations = standing(events)
    seats = tuple(
        BotSeat(sitter.level, sitter.name) if sitter.level else PlayerSeat(sitter.name)
        for sitter in table.seats
    )
    options = table.options
    return Record(
        RECORD_FORMAT,
        seats,
        options.side,
        options.spirits,
        options.mountain_scoring,
        table.game.deal,
        tuple(moves),
        tuple(resignations),
        table.result,
    )
