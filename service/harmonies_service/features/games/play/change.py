"""A change to one game, built up in memory: the new state and the events that tell of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from harmonies_engine import Effect, EndTurn, IllegalMove, Move, Position, ResignationReason, judge
from harmonies_engine.effects import scored
from harmonies_service.context import Context
from harmonies_service.features.games import events
from harmonies_service.features.games.model.event_log import (
    Event,
    EventType,
    Extended,
    Moved,
    Payload,
    Resigned,
)
from harmonies_service.features.games.model.game import MATCH, SeatHolder, StoredGame
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.features.games.play.clocks import Extension
from harmonies_service.features.games.storage import store
from harmonies_service.jobs import outbox
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.transaction import Batch


class Change:
    """Works on a copy, `game`. Nothing is stored until `add_to` puts it in a batch that commits."""

    def __init__(self, context: Context, game: StoredGame) -> None:
        self.before = game if game.version else None
        self.game = replace(game)
        self.events: list[Event] = []
        self.now = max(context.clock.now(), game.updated_at)
        self._context = context

    def log(
        self,
        kind: EventType,
        seat: int | None = None,
        move: Move | None = None,
        *,
        reveal: bool = False,
        payload: Payload | None = None,
    ) -> None:
        game = self.game
        # A mover who has missed only such events has missed nothing, and is not told to read again.
        quiet = kind in ("accepted", "seat_changed", "clock_extended")
        game.moves_as_of = (game.moves_as_of or game.version) if quiet else 0
        game.version += 1
        revealed = (game.position.spaces, game.position.row) if reveal else None
        self.events.append(Event(game.version, self.now, kind, seat, move, revealed, payload))

    def seat(self, seat: int, holder: SeatHolder) -> None:
        seats = self.game.seats
        self.game.seats = (*seats[:seat], holder, *seats[seat + 1 :])

    def note(self, seat: int, **conduct: int) -> None:
        holder = self.game.seats[seat]
        self.seat(seat, replace(holder, conduct=replace(holder.conduct, **conduct)))

    def vacate(self, seat: int) -> None:
        self.seat(seat, SeatHolder("open"))
        self.log("left", seat)

    def start_if_full(self) -> None:
        game = self.game
        if game.open_seats:
            return
        game.status = "playing"
        self.log("started", reveal=True)
        self._begin_turn()
        opening, game.opening = game.opening, ()
        self.play(opening)

    def play(self, moves: Sequence[Move], *, refill: bool = True) -> None:
        game = self.game
        if moves and (seat := game.person_to_move) is not None:
            self._arrive(seat)
        for index, move in enumerate(moves):
            position, by_person = game.position, game.person_to_move is not None
            by_bot = not (by_person or game.imported_left)
            game.imported_left = max(game.imported_left - 1, 0)
            seat, ended = position.seat, isinstance(move, EndTurn)
            try:
                game.position = (
                    game.state.apply(move).position if ended and refill else position.apply(move)
                )
            except IllegalMove as error:
                raise illegal(error, index) from None
            moved, over = Moved.of(by_bot, self._score(seat, position, move)), game.position.over
            self.log("moved", seat, move, reveal=ended and not over, payload=moved)
            game.turn_moves += 1
            if by_person and not game.seats[seat].conduct.moved:
                self.note(seat, moved=True)
            if ended and by_bot:
                self.note(seat, bot_turns=game.seats[seat].conduct.bot_turns + 1)
            if over:
                self._stop()
            elif ended:
                self._begin_turn()

    def undo(self, moves: Sequence[Move], earlier: Position) -> None:
        """Take back the turn's last moves, which led from `earlier` to here."""
        seat, scores = earlier.seat, self.game.scores
        self.game.position = earlier
        self.game.scores = (*scores[:seat], earlier.score(seat), *scores[seat + 1 :])
        self.game.turn_moves -= len(moves)
        self.game.turn_undos += len(moves)
        for move in reversed(moves):
            self.log("undone", seat, move)

    def resign(self, seat: int, reason: ResignationReason) -> None:
        game = self.game
        if reason == "timeout":
            self._note_timeout(seat)
        self.note(seat, resigned=True, pending=False)
        self.log("resigned", seat, payload=Resigned(reason))
        left = sum(not holder.conduct.resigned for holder in game.seats)
        if left <= 1:
            game.cut_short = reason
            self._stop()
        if left == 0:
            game.status = "abandoned"
            self.log("abandoned", seat)
        if game.person_to_move is None:
            game.deadline = None

    def time_out(self) -> None:
        options, seat = self.game.options, self.game.position.seat
        if (
            options.on_timeout == "resign"
            or self.game.seats[seat].conduct.timeouts + 1 == options.max_timeouts
        ):
            self.resign(seat, "timeout")
        else:
            self.hand_turn_to_bot()

    def extend_clock(self, extension: Extension) -> None:
        game = self.game
        game.deadline, game.counted_to = extension.deadline, extension.counted_to
        self.log("clock_extended", game.position.seat, payload=Extended(extension.deadline))

    def hand_turn_to_bot(self) -> None:
        self._note_timeout(self.game.position.seat)
        self.game.timed_out, self.game.deadline = True, None

    def accept(self, seat: int) -> None:
        """The seat takes part in this rematch."""
        self._arrive(seat)
        self.log("accepted", seat)

    def decline(self, seat: int | None) -> None:
        """The seat, or with None the host, calls off this game for all."""
        self.log("declined", seat)
        self.game.status, self.game.deadline = "abandoned", None
        self.log("abandoned", seat)

    def get_up(self, seat: int) -> bool:
        """Open the seat again, or call off the challenge or rematch. False if it is too late."""
        game, holder = self.game, self.game.seats[seat]
        challenger = game.is_challenge and holder.player and holder.player == game.host_player
        if game.status == "waiting" and holder.kind == "player" and not challenger:
            self.vacate(seat)
        elif game.status == "waiting" or (game.status == "playing" and game.is_offer):
            self.decline(seat)
        else:
            return False
        return True

    def call_off(self, seat: int) -> bool:
        """End a running game for nobody's record. False once each other person has moved."""
        game = self.game
        if game.status != "playing" or game.seats[seat].conduct.resigned:
            return False
        if all(rival.conduct.moved for rival in game.rivals_of(seat)):
            return False
        self.decline(seat)
        return True

    def finish(self) -> None:
        game = self.game
        resigned = [seat for seat, holder in enumerate(game.seats) if holder.conduct.resigned]
        game.result = judge(game.position, resigned=resigned, reason=game.cut_short)
        game.status = "finished"
        self.log("finished")

    def settle(self) -> StoredGame:
        """Bring the times up to date, and return the new state."""
        game, settings = self.game, self._context.settings
        if game.status == "waiting":
            lifetime = max(settings.waiting_ttl, game.options.turn_seconds or 0)
        else:
            lifetime = settings.finished_ttl if game.over else settings.idle_ttl
        game.updated_at, game.claim_ms = self.now, round(settings.claim_seconds * 1000)
        game.expires_at = max(self.now, game.deadline or 0, game.source.secret_until) + round(
            lifetime * 1000
        )
        return game

    async def add_to(self, batch: Batch, whole: Timeline | None = None) -> StoredGame:
        """A change that finishes a followed game needs the `whole` of it, for subscribers."""
        context, before, game = self._context, self.before, self.settle()
        if before and game.source == MATCH and len(game.open_seats) == len(game.seats):
            await store.erase(context, batch, before)  # It has no host to keep it.
            return game
        if not (before and game.person_to_move is not None and _same_turn(before, game)):
            game.since = game.version
        await store.write(context, batch, before, game, self.events)
        if game.since == game.version and (game.is_followed or (before and before.is_followed)):
            self.publish(batch, list(events.of_change(before, game, self.events, whole)))
        return game

    def publish(self, batch: Batch, told: Sequence[outbox.Event]) -> None:
        game = self.game
        number = game.version + (not self.events)  # Erasing is a change too.
        outbox.publish(
            self._context, batch, game.id, told, owner=game.owner, at=self.now, number=number
        )

    def _score(self, seat: int, before: Position, move: Move) -> Effect:
        scores = self.game.scores
        effect, score = scored(before, move, scores[seat])
        self.game.scores = (*scores[:seat], score, *scores[seat + 1 :])
        return effect

    def _arrive(self, seat: int) -> None:
        conduct = self.game.seats[seat].conduct
        if conduct.away or conduct.pending:
            self.note(seat, away=False, pending=False)
        if conduct.pending and seat == self.game.person_to_move:
            self._start_clock()

    def _note_timeout(self, seat: int) -> None:
        self.note(seat, away=True, timeouts=self.game.seats[seat].conduct.timeouts + 1)
        self.log("timed_out", seat)

    def _begin_turn(self) -> None:
        game = self.game
        game.turn_moves = game.turn_undos = 0
        game.timed_out = False
        self._start_clock()

    def _start_clock(self) -> None:
        game, seat = self.game, self.game.person_to_move
        seconds = (
            None if seat is None or game.seats[seat].conduct.pending else game.options.turn_seconds
        )
        game.deadline = self.now + seconds * 1000 if seconds else None
        game.counted_to, game.restored_at = self.now if seconds else 0, 0

    def _stop(self) -> None:
        self.game.status = "scoring"
        self.game.deadline = None


def _same_turn(before: StoredGame, game: StoredGame) -> bool:
    """Whether all is as it was that a game's timer, its indexes and its events depend on."""
    return _turn(before) == _turn(game) and (
        before.seats == game.seats or _as_if_moved(before) == _as_if_moved(game)
    )


def _turn(game: StoredGame) -> object:
    return game.status, game.position.turn, game.host_player, game.deadline


def _as_if_moved(game: StoredGame) -> list[SeatHolder]:
    return [replace(s, conduct=replace(s.conduct, moved=True)) for s in game.seats]


def illegal(error: IllegalMove, index: int) -> Refusal:
    return Refusal(Code.ILLEGAL_MOVE, error.detail, move_index=index, rule=error.rule)
