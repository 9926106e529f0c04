"""Playing the games: each deal once for every rotation of the seats."""

import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context

import msgspec
from msgspec import Struct

from harmonies_bot.arena.entrants import EntrantError, load_entrant
from harmonies_bot.arena.installations import cpu_time
from harmonies_bot.levels import LEVELS
from harmonies_engine import Deal, Game, MountainScoring, Move, SideName, judge

_LONGEST_NAME = 40  # that a server takes by default


class Match(Struct, frozen=True):
    """Who plays, and by which rules."""

    bots: tuple[str, ...]
    side: SideName = "A"
    spirits: bool = False
    mountain_scoring: MountainScoring = "standard"


class Outing(Struct, frozen=True):
    """One seat's part in one game. Seats that tie for the win share it."""

    bot: str
    score: int
    win: float
    suns: int | None
    cpu_seconds: list[float]
    fallbacks: int
    record: bytes = b""  # the game as JSON, with the first seat only


def play_deals(
    match: Match, seeds: range, jobs: int, *, records: bool = False
) -> Iterator[list[Outing]]:
    """The outings of each deal, in the order of the seeds."""
    play = partial(play_deal, match, records=records)
    for bot in match.bots:
        load_entrant(bot, 0, print)  # fail early, and compile once for all processes
    if min(jobs, len(seeds)) == 1:
        yield from map(play, seeds)
        return
    ignore_interrupts = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=ignore_interrupts)
    try:
        yield from pool.map(play, seeds)
    except BrokenProcessPool as error:
        raise EntrantError("A bot ended the process that it was playing in.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def play_deal(match: Match, seed: int, *, records: bool = False) -> list[Outing]:
    bots = match.bots
    seatings = dict.fromkeys(bots[first:] + bots[:first] for first in range(len(bots)))
    return [outing for seating in seatings for outing in _play_game(match, seating, seed, records)]


def _play_game(match: Match, seating: tuple[str, ...], seed: int, records: bool) -> list[Outing]:
    cpu_seconds: list[list[float]] = [[] for _ in seating]
    fallbacks: list[list[str]] = [[] for _ in seating]
    entrants = [load_entrant(bot, seed, fallbacks[seat].append) for seat, bot in enumerate(seating)]
    game = Game.new(
        Deal.from_seed(seed),
        len(seating),
        side=match.side,
        spirits=match.spirits,
        mountain_scoring=match.mountain_scoring,
    )
    played: list[Move] = []
    while not game.position.over:
        seat, started = game.position.seat, cpu_time()
        try:
            moves = entrants[seat](game.position)
        except EntrantError as error:
            raise EntrantError(f"Deal {seed}, turn {game.position.turn}: {error}") from error
        cpu_seconds[seat].append(cpu_time() - started)
        game = game.play(moves)
        played += moves
    result = judge(game.position)
    return [
        Outing(
            bot,
            result.scores[seat].total,
            (seat in result.winners) / len(result.winners),
            result.suns,
            cpu_seconds[seat],
            len(fallbacks[seat]),
            _record(match, seating, game, played) if records and seat == 0 else b"",
        )
        for seat, bot in enumerate(seating)
    ]


def _record(match: Match, seating: tuple[str, ...], game: Game, moves: list[Move]) -> bytes:
    """As the API exports a game."""
    seats = [
        {"kind": "bot", "level": bot}
        if bot in LEVELS
        else {"kind": "player", "name": bot[-_LONGEST_NAME:]}
        for bot in seating
    ]
    return msgspec.json.encode(
        {
            "format": 1,
            "seats": seats,
            "side": match.side,
            "spirits": match.spirits,
            "mountain_scoring": match.mountain_scoring,
            "deal": game.deal,
            "moves": moves,
            "resignations": [],
            "result": judge(game.position),
        }
    )
