"""Playing the matches: each deal once for every rotation of the seats, in one pool for all."""

import os
import signal
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import product
from multiprocessing import active_children

import numpy as np

from harmonies_bot.arena import hosting
from harmonies_bot.arena.entrants import EntrantError, built_in, is_function, load_entrant
from harmonies_bot.arena.games import Match, Outing, Referee, play_game

__all__ = ["Match", "Outing", "play_deal", "play_deals", "play_matches", "unloadable"]


def unloadable(bots: Sequence[str], referee: Referee) -> dict[str, str]:
    """Try each bot before any game. Raises EntrantError, unless the bot is to forfeit its games."""
    _preload(bots)
    if referee.turn_seconds:
        hosting.check_folder()
    failures = {}
    for bot in dict.fromkeys(bots):
        if is_function(bot) and referee.turn_seconds:
            try:
                hosting.host(bot, referee.turn_seconds).load()
            except EntrantError as error:
                if not referee.forfeits:
                    raise
                failures[bot] = str(error)
        elif not built_in(bot):
            load_entrant(bot, 0, print)
    return failures


def play_matches(
    matches: Sequence[Match], seeds: range, jobs: int, referee: Referee
) -> Iterator[list[Outing]]:
    """The outings of each deal, match after match and in the order of the seeds."""
    play, deals = partial(_play_deal, referee), list(product(matches, seeds))
    if (jobs := min(jobs, len(deals))) == 1:
        yield from map(play, deals)
        return
    hosting.check_folder()
    hosting.close_hosts()  # Each worker has its own.
    others = set(active_children())
    pool = ProcessPoolExecutor(jobs, hosting.PROCESSES, _start_worker)
    try:
        yield from pool.map(play, deals)
    except BrokenProcessPool as error:
        raise EntrantError(
            "A bot ended the process that it was playing in. --turn-seconds tells which."
        ) from error
    except BaseException:  # The deals under way could take minutes, or never end.
        for worker in set(active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def play_deals(
    match: Match, seeds: range, jobs: int, *, records: bool = False
) -> Iterator[list[Outing]]:
    """The outings of each deal of one match, in the order of the seeds."""
    unloadable(match.bots, referee := Referee(records=records))
    yield from play_matches([match], seeds, jobs, referee)


def play_deal(match: Match, seed: int, *, records: bool = False) -> list[Outing]:
    return _play_deal(Referee(records=records), (match, seed))


def _play_deal(referee: Referee, deal: tuple[Match, int]) -> list[Outing]:
    match, seed = deal
    bots = match.bots
    seatings = dict.fromkeys(bots[first:] + bots[:first] for first in range(len(bots)))
    return [outing for seating in seatings for outing in play_game(match, seating, seed, referee)]


def _preload(bots: Iterable[str]) -> None:
    """Have the fork server import, and compile if need be, once for all its children."""
    warm = ["harmonies_bot.arena.warm"] if any(map(built_in, bots)) else []
    hosting.PROCESSES.set_forkserver_preload([__name__, *warm])


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _stop_worker)
    np.random.seed()  # or all forks would draw the same numbers
    _preload([])  # for the server that forks this worker's hosts


def _stop_worker(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A broken pool sends it again.
    hosting.close_hosts()
    os._exit(1)
