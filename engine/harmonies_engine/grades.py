"""How bad a turn was, from what it lost against a better one."""

from typing import Literal

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

# The least loss of each grade, in points. The worst comes first.
LEAST_LOSS: dict[Grade, float] = {"blunder": 12.0, "mistake": 7.0, "inaccuracy": 3.5}
_POINTS_A_WIN = 30.0


def loss(points_lost: float, chance_lost: float = 0.0) -> float:
    """One figure, in points. Near the end of a close game, a point or two can cost the win."""
    return max(points_lost, _POINTS_A_WIN * chance_lost)


def grade(points_lost: float, chance_lost: float = 0.0) -> Grade:
    """The grade of a turn that lost so many points, and so much of its chance to win.

    >>> grade(0), grade(2.0), grade(2.0, 0.9)
    ('best', 'good', 'blunder')
    """
    lost = loss(points_lost, chance_lost)
    rest: Grade = "good" if lost > 0 else "best"
    return next((name for name, least in LEAST_LOSS.items() if lost >= least), rest)
