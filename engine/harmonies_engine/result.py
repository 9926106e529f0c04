"""Who won: ranks, tie-breaks and the solo game's suns."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from harmonies_engine.cards import CARDS, PerGroup, Spirit
from harmonies_engine.position import Position, Trigger
from harmonies_engine.scoring import ExplainedScore

Reason = Literal[Trigger, "resignation", "timeout"]

SUN_THRESHOLDS = (40, 70, 90, 110, 130, 140, 150, 160)


class Result(Struct, frozen=True):
    """How a game ended. `scores` and `ranks` go by seat; seats that tie share a rank."""

    reason: Reason
    scores: tuple[ExplainedScore, ...]
    ranks: tuple[int, ...]
    winners: tuple[int, ...]
    suns: int | None
    cubes: tuple[int, ...] = ()


def judge(
    position: Position, *, resigned: Collection[int] = (), reason: Reason | None = None
) -> Result:
    """The result of a game that is over, or that `reason` cut short. Resigned seats rank last."""
    reason = reason or (position.trigger if position.over else None)
    if reason is None:
        raise ValueError("The game is not over.")
    scores = tuple(position.explain(seat) for seat in range(len(position.players)))
    cubes = tuple(len(player.board.cubes) for player in position.players)
    merits = [(seat not in resigned, scores[seat].total, n) for seat, n in enumerate(cubes)]
    ranks = tuple(1 + sum(other > merit for other in merits) for merit in merits)
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
    suns = _suns(position, scores[0].total) if position.solo else None
    return Result(reason, scores, ranks, winners, suns, cubes)


def _suns(position: Position, total: int) -> int:
    suns = sum(total >= threshold for threshold in SUN_THRESHOLDS) + (position.side == "A")
    if not position.spirits:
        return suns + 2
    cards = [CARDS[held.id] for held in position.player.cards]
    return suns + any(isinstance(c, Spirit) and isinstance(c.scoring, PerGroup) for c in cards)
