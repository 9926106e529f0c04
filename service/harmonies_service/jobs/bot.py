"""What jobs ask of the bot. Only workers load it, so the service knows just this much of it."""

from collections.abc import Sequence
from typing import Protocol

from harmonies_engine import BotLevel, Move, Position

Ratings = tuple[float, ...] | None  # each seat's, if all are known


class Valued(Protocol):
    """The fields of `harmonies_bot.Candidate`."""

    @property
    def moves(self) -> Sequence[Move]: ...
    @property
    def expected_score(self) -> float: ...
    @property
    def win_probabilities(self) -> tuple[float, ...] | None: ...
    @property
    def points_lost(self) -> float: ...


class Bot(Protocol):
    async def play(
        self, position: Position, level: BotLevel | int, *, rated: bool = False
    ) -> Sequence[Move]: ...

    async def analyse(
        self, position: Position, level: BotLevel, count: int, ratings: Ratings
    ) -> Sequence[Valued]:
        """The best different turns, or none if no search works."""

    async def review(
        self, position: Position, moves: Sequence[Move], ratings: Ratings
    ) -> tuple[Valued, Valued]:
        """The best turn and the one that was played."""
