"""Ratings on Elo's scale: a lead of 400 points means odds of ten to one.

The model is openskill's Bradley-Terry, in which a game is a duel between each pair of its seats.
"""

from collections.abc import Sequence
from math import log, sqrt
from statistics import fmean

from msgspec import Struct
from openskill.models import BradleyTerryFull

from harmonies_engine.levels import LEVEL_RATINGS, BotLevel

PROVISIONAL_GAMES = 10
_BETA = 400 / log(10) / sqrt(2)
# How far strength may move from one game to the next. It holds a deviation at about 50.
_DRIFT = 7
_NO_DRIFT = 1e-6  # openskill divides by the deviation, and an anchor's is 0.


class Rating(Struct, frozen=True):
    """An estimate of strength, its standard deviation, and how many games it rests on."""

    value: float = 1500.0
    deviation: float = 350.0
    games: int = 0

    @property
    def fixed(self) -> bool:
        return not self.deviation

    @property
    def provisional(self) -> bool:
        return not self.fixed and self.games < PROVISIONAL_GAMES


ANCHORS: dict[BotLevel, Rating] = {
    level: Rating(float(value), 0.0) for level, value in LEVEL_RATINGS.items()
}


def rate(ratings: Sequence[Rating], ranks: Sequence[int], *, drift: bool = True) -> list[Rating]:
    """Each seat's rating after a game of two or more. Rank 1 is best, and equal ranks are a tie.

    >>> [rating.value for rating in rate([Rating(), ANCHORS["medium"]], [1, 2])]
    [1656.8, 1500.0]

    A fixed rating stays as it is. Turn `drift` off for players whose strength cannot change.
    """
    model = BradleyTerryFull(
        beta=_BETA,
        tau=_DRIFT if drift else _NO_DRIFT,
        # The duels of one game share their luck, so each says less than a game of two does.
        gamma=lambda _, seats, *__: 2 / seats,
    )
    # openskill means to give seats that tie the same change, however unequal they are. So it gets
    # no tie: each is broken both ways, and counts as the mean of a win and a loss.
    seats = range(len(ranks))
    orders = {tuple(sorted(way, key=ranks.__getitem__)) for way in (seats, seats[::-1])}
    outcomes = [
        model.rate(
            [[model.rating(rating.value, rating.deviation)] for rating in ratings],
            [order.index(seat) + 1 for seat in seats],
        )
        for order in orders
    ]
    return [
        old
        if old.fixed
        else Rating(
            round(fmean(new.mu for (new,) in teams), 1),
            round(fmean(new.sigma for (new,) in teams), 2),
            old.games + 1,
        )
        for old, *teams in zip(ratings, *outcomes, strict=True)
    ]
