"""Our moves a second beside those of boardgame.io, on the same Redis and in its own memory."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from benchmarks import games, rig
from benchmarks.load import Run, drive
from benchmarks.peer_load import drive_peer, peer
from benchmarks.rig import report
from benchmarks.throughput import GAMES_EACH, ROUNDS, SECONDS, medians

_WARM_UP_SECONDS = 5  # for Node's compiler


def run() -> None:
    with rig.store() as redis, rig.product(redis.url) as ours:

        def moves(games_each: int = GAMES_EACH, **how: bool) -> Callable[[], Run]:
            return lambda: drive(ours.url, games.moves(ours.api, games_each, **how), SECONDS)

        with peer(redis.url) as port:
            drive_peer(port, _WARM_UP_SECONDS)
            theirs, name = partial(drive_peer, port, SECONDS), "boardgame.io on Redis"
            _compare("a move", moves(), name, theirs)
            _compare("a move with a key", moves(keyed=True), name, theirs)
            made = [[seat for seat, _ in games.played(seed)] for seed in range(games.SEEDS)]
            a_turn = sum(map(len, made)) / sum(len(list(groupby(seats))) for seats in made)
            turns = moves(4 * GAMES_EACH, keyed=True, turns=True)
            _compare(f"the same, in turns of {a_turn:.1f} moves", turns, name, theirs, a_turn)
        own = moves(keyed=True, players=True)
        _compare("the same with a player token", own, "a guest", moves(keyed=True), at_least=0.85)
        with peer() as port:
            drive_peer(port, _WARM_UP_SECONDS)
            theirs = partial(drive_peer, port, SECONDS)
            _compare("a move", moves(), "boardgame.io in memory", theirs)


def _compare(
    what: str,
    ours: Callable[[], Run],
    name: str,
    theirs: Callable[[], Run],
    moves_a_request: float = 1,
    at_least: float = 0,
) -> None:
    rate, their_rate, ratio = medians([(ours(), theirs()) for _ in range(ROUNDS)])
    rate, ratio = rate * moves_a_request, ratio * moves_a_request
    baseline = f"{name} {their_rate:,.0f}/s, ratio {ratio:.2f}"
    report(
        what, f"{rate:,.0f}/s", baseline, f"{at_least:.2f}" if at_least else "", ratio > at_least
    )
