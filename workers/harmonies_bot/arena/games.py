"""One game of the arena: its turns, its forfeits and its record."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from harmonies_bot.arena.entrants import EntrantError, Fault, built_in, is_function, load_entrant
from harmonies_bot.arena.hosting import host
from harmonies_bot.arena.installations import cpu_time
from harmonies_bot.greedy import greedy_turn
from harmonies_engine import Deal, Game, MountainScoring, Move, Position, Replay, SideName

_LONGEST_NAME = 40  # that a server takes by default


class Match(Struct, frozen=True):
    """Who plays, and by which rules."""

    bots: tuple[str, ...]
    side: SideName = "A"
    spirits: bool = False
    mountain_scoring: MountainScoring = "standard"


class Referee(Struct, frozen=True):
    """How games are run. With `turn_seconds`, each user's bot has a process of its own."""

    turn_seconds: float | None = None
    forfeits: bool = False  # or else a failure stops the run
    records: bool = False
    unloadable: dict[str, str] = {}  # why, for bots that are not worth another try


class Forfeit(Struct, frozen=True):
    """A game that a bot lost by failing."""

    bot: str
    seed: int
    seat: int
    turn: int
    fault: Fault
    detail: str


class Outing(Struct, frozen=True):
    """One seat's part in one game. Seats that tie for the win share it.

    A seat that forfeits scores 0. If that ends the game, the winner has no score.
    """

    bot: str
    score: int | None
    win: float
    suns: int | None
    cpu_seconds: list[float]
    fallbacks: int
    record: bytes = b""  # the game as JSON, with the first seat only
    forfeit: Forfeit | None = None


class _Seat:
    def __init__(self, bot: str, seed: int, referee: Referee) -> None:
        self.bot, self._seed, self._referee = bot, seed, referee
        self.cpu_seconds: list[float] = []
        self.fallbacks: list[str] = []
        self.forfeit: Forfeit | None = None

    def turn(self, position: Position) -> list[Move]:
        """Raises EntrantError."""
        if self.forfeit:  # Two or more others play on, and need the seat's turns to be played.
            return greedy_turn(position)
        play, clock = self._loaded()
        started = clock()
        moves = play(position)
        self.cpu_seconds.append(clock() - started)
        return moves

    def _loaded(self) -> tuple[Callable[[Position], list[Move]], Callable[[], float]]:
        if why := self._referee.unloadable.get(self.bot):
            raise EntrantError(why)
        if self._referee.turn_seconds and is_function(self.bot):
            own = host(self.bot, self._referee.turn_seconds)
            return own.play, lambda: own.cpu_seconds
        return load_entrant(self.bot, self._seed, self.fallbacks.append), cpu_time


def play_game(match: Match, seating: tuple[str, ...], seed: int, referee: Referee) -> list[Outing]:
    seats = [_Seat(bot, seed, referee) for bot in seating]
    replay = Replay(
        Game.new(
            Deal.from_seed(seed),
            len(seating),
            side=match.side,
            spirits=match.spirits,
            mountain_scoring=match.mountain_scoring,
        )
    )
    while not replay.over:
        position = replay.game.position
        seat = seats[position.seat]
        try:
            replay.extend(seat.turn(position))
        except EntrantError as error:
            if not referee.forfeits:
                raise EntrantError(f"Deal {seed}, turn {position.turn}: {error}") from error
            where = (seed, position.seat, position.turn)
            seat.forfeit = Forfeit(seat.bot, *where, error.fault, str(error))
            replay.resign(position.seat, "timeout" if error.fault == "overrun" else "resignation")
    return _outings(seats, replay, _record(match, seating, replay) if referee.records else b"")


def _outings(seats: list[_Seat], replay: Replay, record: bytes) -> list[Outing]:
    result, outings = replay.result(), []
    for number, seat in enumerate(seats):
        score: int | None = 0
        win, suns = 0.0, 0 if len(seats) == 1 else None
        if result and not seat.forfeit:
            score = None if replay.cut_short else result.scores[number].total
            win, suns = (number in result.winners) / len(result.winners), result.suns
        conduct = (seat.cpu_seconds, len(seat.fallbacks), b"" if number else record, seat.forfeit)
        outings.append(Outing(seat.bot, score, win, suns, *conduct))
    return outings


def _seat(bot: str) -> dict[str, Any]:
    if strength := built_in(bot):
        return {"kind": "bot", "rating" if isinstance(strength, int) else "level": strength}
    return {"kind": "player", "name": bot[-_LONGEST_NAME:]}


def _record(match: Match, seating: tuple[str, ...], replay: Replay) -> bytes:
    """As the API exports a game."""
    return msgspec.json.encode(
        {
            "format": 1,
            "seats": [*map(_seat, seating)],
            "side": match.side,
            "spirits": match.spirits,
            "mountain_scoring": match.mountain_scoring,
            "deal": replay.game.deal,
            "moves": replay.moves,
            "resignations": replay.resignations,
            "result": replay.result(),
        }
    )
