"""Who won: ranks, tie-breaks and the solo game's suns."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct

from harmonies_engine.cards import CARDS, PerGroup, Spirit
from harmonies_engine.layout import Player, Trigger
from harmonies_engine.position import Position
from harmonies_engine.scoring import ExplainedScore, MountainScoring, explain
from harmonies_engine.sides import SideName

Reason = Literal[Trigger, "resignation", "timeout"]

SUN_THRESHOLDS = (40, 70, 90, 110, 130, 140, 150, 160)
# Suns that a solo player gets besides.
SUNS_FOR_SIDE: dict[SideName, int] = {"A": 1, "B": 0}
SUNS_WITHOUT_SPIRIT = 2
SUNS_FOR_GROUP_SPIRIT = 1


class Result(Struct, frozen=True):
    """How a game ended. `scores` and `ranks` go by seat; seats that tie share a rank."""

    reason: Reason
    scores: tuple[ExplainedScore, ...]
    ranks: tuple[int, ...]
    winners: tuple[int, ...]
    suns: int | None
    cubes: tuple[int, ...] = ()


class Standings(Struct, frozen=True):
    """Boards side by side. Cubes break a tie, boards that still tie share a rank, and a board
    that stands alone earns `suns`.
    """

    scores: tuple[ExplainedScore, ...]
    cubes: tuple[int, ...]
    ranks: tuple[int, ...]
    winners: tuple[int, ...]
    suns: int | None


def judge(
    position: Position, *, resigned: Collection[int] = (), reason: Reason | None = None
) -> Result:
    """The result of a game that is over, or that `reason` cut short. Resigned seats tie last."""
    reason = reason or (position.trigger if position.over else None)
    if reason is None:
        raise ValueError("The game is not over.")
    found = standings(position.players, position.mountain_scoring, resigned=resigned)
    return Result(reason, found.scores, found.ranks, found.winners, found.suns, found.cubes)


def standings(
    players: Sequence[Player],
    mountain_scoring: MountainScoring = "standard",
    *,
    resigned: Collection[int] = (),
) -> Standings:
    """Ranks any boards, such as those of a physical table. Their cubes are counted on the cards."""
    scores = tuple(explain(player.board, player.cards, mountain_scoring) for player in players)
    cubes = tuple(sum(card.placed for card in player.cards) for player in players)
    # A bot plays on for a seat that has resigned, so its points say nothing. () is below all.
    merits = [() if seat in resigned else (scores[seat].total, n) for seat, n in enumerate(cubes)]
    ranks = tuple(1 + sum(other > merit for other in merits) for merit in merits)
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
    suns = _suns(players[0], scores[0].total) if len(players) == 1 else None
    return Standings(scores, cubes, ranks, winners, suns)


def _suns(player: Player, total: int) -> int:
    suns = sum(total >= least for least in SUN_THRESHOLDS) + SUNS_FOR_SIDE[player.board.side]
    for held in player.cards:
        if isinstance(card := CARDS[held.id], Spirit):
            return suns + SUNS_FOR_GROUP_SPIRIT * isinstance(card.scoring, PerGroup)
    return suns + SUNS_WITHOUT_SPIRIT
