"""What sets the levels apart."""

from typing import get_args

from msgspec import Struct

from harmonies_bot.kernels.rival import RIVALRY
from harmonies_engine import BotLevel

Level = BotLevel
LEVELS: tuple[Level, ...] = get_args(Level)

REDUCED_BUDGET = 110_000
"""A `budget` for a busy server: as many positions as `expert` searched in release 1.0.0."""


class Lookahead(Struct, frozen=True, kw_only=True):
    """How the best turns are played on, within a `budget` of positions.

    Each heat drops the worse half of the turns, so n `heats` start from 2**n turns. A heat's number
    says how many rounds its playouts last.
    """

    budget: int
    heats: tuple[int, ...]


class Style(Struct, frozen=True, kw_only=True):
    """A beam of `width` nodes, valued at their score plus `foresight` times the points to come.

    `rivalry` times the next seat's points to come is taken off, and each value errs by up to
    `noise` points.
    """

    width: int
    foresight: float = 1.0
    rivalry: float = RIVALRY
    noise: float = 0.0
    lookahead: Lookahead | None = None


# From a least budget on: the beam's width, and the heats.
_SEARCHES = (
    (0, 4, (1, 1, 1)),
    (9_000, 8, (1, 1, 2, 2)),
    (40_000, 16, (1, 1, 2, 2, 3)),
    (140_000, 16, (1, 2, 2, 3, 4, 5)),
)


def looking_ahead(budget: int) -> Style:
    """The best use of so many positions. With more, it tries more turns and sees further."""
    _, width, heats = max(search for search in _SEARCHES if search[0] <= max(budget, 0))
    return Style(width=width, lookahead=Lookahead(budget=budget, heats=heats))


STYLES: dict[Level, Style] = {
    "easy": Style(width=1, foresight=0.2, rivalry=0, noise=3.0),
    "medium": Style(width=8, foresight=0.2, rivalry=0, noise=2.0),
    "hard": looking_ahead(22_000),
    "expert": looking_ahead(250_000),
}
