"""What sets the levels apart."""

from typing import Literal, get_args

from msgspec import Struct

Level = Literal["easy", "medium", "hard", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Lookahead(Struct, frozen=True, kw_only=True):
    """How the best `candidates` turns are played on, within a budget of `evaluations`.

    A playout lasts `rounds` rounds, with beams of `own_width` and `rival_width`. A sure win is
    worth `win_points` more than a sure loss with the same score.
    """

    evaluations: int
    candidates: int
    rounds: int
    own_width: int
    rival_width: int
    win_points: float


class Style(Struct, frozen=True, kw_only=True):
    """A beam of `width` nodes, valued at their score plus `foresight` times the points to come.

    Each value errs by up to `noise` points.
    """

    width: int
    foresight: float = 1.0
    noise: float = 0.0
    lookahead: Lookahead | None = None


STYLES: dict[Level, Style] = {
    "easy": Style(width=1, foresight=0.2, noise=3.0),
    "medium": Style(width=8, foresight=0.2, noise=2.0),
    "hard": Style(width=4),
    "expert": Style(
        width=16,
        lookahead=Lookahead(
            evaluations=110_000, candidates=16, rounds=1, own_width=2, rival_width=1, win_points=12
        ),
    ),
}
