"""A change to one game, built up in memory: the new state and the events that tell of it."""

from collections.abc import Sequence
from copy import copy

from msgspec.structs import replace

from harmonies_engine import EndTurn, Game, IllegalMove, Move, Reason, judge
from harmonies_service.clock import now_ms, to_datetime
from harmonies_service.games.refusal import Refusal
from harmonies_service.settings import Settings
from harmonies_service.store import tables
from harmonies_service.store.batch import Batch
from harmonies_service.store.records import Event, EventType, Revealed, Sitter, Table


class Change:
    def __init__(self, table: Table) -> None:
        self.before = table if table.version else None
        self.table = copy(table)
        self.events: list[Event] = []
        self.now = max(now_ms(), table.updated_at)
        self._at = to_datetime(self.now)
        self._scored = table.game.position.players

    def log(
        self,
        kind: EventType,
        seat: int | None = None,
        move: Move | None = None,
        *,
        reveal: bool = False,
    ) -> None:
        self.table.version += 1
        position = self.table.game.position
        revealed = Revealed(position.spaces, position.row) if reveal else None
        self.events.append(Event(self.table.version, self._at, kind, seat, move, revealed))

    def seat(self, seat: int, sitter: Sitter) -> None:
        seats = self.table.seats
        self.table.seats = (*seats[:seat], sitter, *seats[seat + 1 :])

    def start_if_full(self) -> None:
        table = self.table
        if any(sitter.kind == "open" for sitter in table.seats):
            return
        table.status = "playing"
        self.log("started", reveal=True)
        self._begin_turn()
        opening, table.opening = table.opening, ()
        self.play(opening)

    def play(self, moves: Sequence[Move], *, first_index: int = 0, refill: bool = True) -> None:
        table = self.table
        for index, move in enumerate(moves, first_index):
            game = table.game
            if table.cut_short:
                raise illegal(IllegalMove("game_over", "A resignation ended the game."), index)
            try:
                if refill:
                    table.game = game.apply(move)
                else:
                    table.game = Game(game.deal, game.position.apply(move))
            except IllegalMove as error:
                raise illegal(error, index) from None
            ended = isinstance(move, EndTurn)
            over = table.game.position.over
            self.log("moved", game.position.seat, move, reveal=ended and not over)
            table.turn_moves += 1
            if over:
                self._stop()
            elif ended:
                self._begin_turn()

    def resign(self, seat: int, reason: Reason) -> None:
        table = self.table
        self.seat(seat, replace(table.seats[seat], resigned=True))
        self.log("resigned", seat)
        left = sum(not sitter.resigned for sitter in table.seats)
        if left <= 1:
            table.cut_short = reason
            self._stop()
        if left == 0:
            table.status = "abandoned"
            self.log("abandoned", seat)
        if table.person_to_move is None:
            table.deadline = None

    def time_out(self) -> None:
        table = self.table
        seat = table.game.position.seat
        self.log("timed_out", seat)
        if table.options.on_timeout == "resign":
            self.resign(seat, "timeout")
        else:
            table.timed_out, table.deadline = True, None

    def finish(self) -> None:
        table = self.table
        resigned = [seat for seat, sitter in enumerate(table.seats) if sitter.resigned]
        table.result = judge(table.game.position, resigned=resigned, reason=table.cut_short)
        table.status = "finished"
        self.log("finished")

    def settle(self, settings: Settings) -> Table:
        """Bring what follows from the change up to date, and return the new state."""
        table = self.table
        position = table.game.position
        table.scores = tuple(
            table.scores[seat] if player is self._scored[seat] else position.score(seat)
            for seat, player in enumerate(position.players)
        )
        self._scored = position.players
        if table.status == "waiting":
            lifetime = settings.waiting_ttl
        else:
            lifetime = settings.finished_ttl if table.over else settings.idle_ttl
        table.updated_at = self.now
        table.expires_at = max(self.now, table.deadline or 0) + round(lifetime * 1000)
        return table

    def add_to(self, batch: Batch, settings: Settings, *, guard: bool = True) -> None:
        tables.write(batch, self.before, self.settle(settings), self.events, guard=guard)

    def _begin_turn(self) -> None:
        table = self.table
        table.turn_moves = table.turn_undos = 0
        table.timed_out = False
        seconds = table.options.turn_seconds if table.person_to_move is not None else None
        table.deadline = self.now + seconds * 1000 if seconds else None

    def _stop(self) -> None:
        self.table.status = "scoring"
        self.table.deadline = None


def illegal(error: IllegalMove, index: int) -> Refusal:
    return Refusal("illegal_move", error.detail, move_index=index, rule=error.rule)
