"""Judging a turn that was played."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from harmonies_bot.analysis import Analysis, Candidate
from harmonies_bot.chances import with_ratings
from harmonies_bot.turns import check_ratings, check_turn, search
from harmonies_engine import Move, Position
from harmonies_engine.grades import LEAST_LOSS, loss

# Enough to find a person's mistakes, and small enough for a whole game to take seconds.
_BUDGET, _SECOND_BUDGET = 22_000, 40_000
# Bots play with seed 0. On those samples, their own turns would look better than they are.
_SEED = 1 << 40
_SLIGHT_CHANCE = 0.02


def review_turn(
    position: Position,
    moves: Sequence[Move],
    *,
    ratings: Sequence[float] | None = None,
    seed: int = _SEED,
    on_fallback: Callable[[str], None] | None = None,
) -> tuple[Candidate, Candidate]:
    """The best turn that a short search finds, and the played one, with its `points_lost`.

    A turn that looks like an inaccuracy or worse gets a second, longer look. If the played turn
    was no worse, it is given as the best too. `ratings` are as for `analyse`.
    """

    def compare(analysis: Analysis) -> list[Candidate]:
        found = rated(analysis.candidates(1, moves))
        return rated(analysis.second_look(moves, _SECOND_BUDGET)) if _looks_bad(*found) else found

    def rated(found: list[Candidate]) -> list[Candidate]:
        return [with_ratings(position, each, ratings) for each in found] if ratings else found

    check_ratings(position, ratings)
    check_turn(position, moves)
    best, played = search(compare, position, "expert", seed, _BUDGET, on_fallback, None)
    # Giving up points for a better chance to win is no loss.
    lost_points = round(played.points_lost, 1) and _chance_lost(best, played) > -_SLIGHT_CHANCE
    if lost_points or _chance_lost(best, played) > _SLIGHT_CHANCE:
        return best, played
    played = replace(played, points_lost=0.0)
    return played, played


def _looks_bad(best: Candidate, played: Candidate) -> bool:
    return loss(played.points_lost, _chance_lost(best, played)) >= LEAST_LOSS["inaccuracy"]


def _chance_lost(best: Candidate, played: Candidate) -> float:
    return (best.win_probability or 0) - (played.win_probability or 0)
