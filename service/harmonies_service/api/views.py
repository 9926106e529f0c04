"""From the full state to what one viewer may see. No other module shows a stored game."""

from harmonies_engine import ANIMALS, COLORS, SUPPLY, Move
from harmonies_service.api.shapes import Game, GameSummary, Seat, SeatSummary, Turn
from harmonies_service.clock import to_datetime
from harmonies_service.store.records import Table


def game_view(table: Table, viewer: int | None, *, with_moves: bool = False) -> Game:
    position = table.game.position
    dealt = table.status != "waiting"
    return Game(
        id=table.id,
        version=table.version,
        status=table.status,
        options=table.options,
        you=viewer,
        turn=_turn(table),
        last_round=position.trigger is not None,
        spaces=position.spaces if dealt else ((),) * len(position.spaces),
        row=position.row if dealt else (),
        # Before the start, the real counts would tell what lies on the spaces.
        bag=dict(zip(COLORS, position.bag, strict=True)) if dealt else SUPPLY,
        deck=position.deck if dealt else len(ANIMALS),
        seats=[
            _seat(table, seat, own=dealt and seat == viewer) for seat in range(len(table.seats))
        ],
        result=table.result,
        legal_moves=legal_moves(table, viewer) if with_moves else None,
        rematch=table.rematch,
        created_at=to_datetime(table.created_at),
        updated_at=to_datetime(table.updated_at),
        expires_at=to_datetime(table.expires_at),
    )


def legal_moves(table: Table, viewer: int | None) -> list[Move]:
    return table.game.observe(viewer).legal_moves() if table.status == "playing" else []


def seat_to_move(table: Table) -> int | None:
    return table.game.position.seat if table.status == "playing" else None


def summary(table: Table, viewer: int | None) -> GameSummary:
    return GameSummary(
        id=table.id,
        version=table.version,
        status=table.status,
        options=table.options,
        you=viewer,
        seat_to_move=seat_to_move(table),
        deadline=to_datetime(table.deadline) if table.deadline else None,
        seats=[SeatSummary(s.kind, s.name, s.level, s.resigned) for s in table.seats],
        created_at=to_datetime(table.created_at),
        updated_at=to_datetime(table.updated_at),
        expires_at=to_datetime(table.expires_at),
    )


def _turn(table: Table) -> Turn | None:
    if table.status != "playing":
        return None
    position = table.game.position
    return Turn(
        position.turn,
        position.seat,
        position.hand,
        position.took_tokens,
        position.took_card,
        to_datetime(table.deadline) if table.deadline else None,
        table.timed_out,
    )


def _seat(table: Table, seat: int, *, own: bool) -> Seat:
    sitter, player = table.seats[seat], table.game.position.players[seat]
    return Seat(
        sitter.kind,
        sitter.name,
        sitter.level,
        sitter.resigned,
        player.board.stacks(),
        dict(player.board.cubes),
        player.cards,
        (table.game.offer(seat) or None) if own else None,
        table.scores[seat],
    )
