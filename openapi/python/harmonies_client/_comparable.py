"""Equality, order and hashing for the generated classes of moves."""

from abc import ABC, abstractmethod
from functools import total_ordering
from typing import Any


@total_ordering
class Comparable(ABC):
    """Moves are equal if they mean the same, so a field that is left out equals None."""

    __slots__ = ()

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...

    def _key(self) -> tuple[Any, ...]:
        return tuple(value for value in self.to_dict().values() if value is not None)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Comparable) else NotImplemented

    def __lt__(self, other: object) -> bool:
        return self._key() < other._key() if isinstance(other, Comparable) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())
