"""Judging a turn that was played."""

from collections.abc import Callable, Sequence

from harmonies_bot.analysis import Candidate
from harmonies_bot.turns import analyse
from harmonies_engine import Move, Position

# Enough to tell the levels apart, and small enough for a whole game to take seconds.
_BUDGET = 30_000
# Bots play with seed 0. On those samples, their own turns would look better than they are.
_SEED = 1 << 40


def review_turn(
    position: Position, moves: Sequence[Move], *, on_fallback: Callable[[str], None] | None = None
) -> tuple[Candidate, Candidate]:
    """The best turn that a short `expert` search finds, and the played one, with its `points_lost`.

    If the played turn lost nothing, it is given as the best too.
    """
    best, played = analyse(
        position,
        "expert",
        given=moves,
        seed=_SEED,
        budget=_BUDGET,
        on_fallback=on_fallback,
        time_limit=None,
    )
    return (best if played.points_lost else played), played
