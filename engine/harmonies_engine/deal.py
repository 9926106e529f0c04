"""The hidden order of a game, and the fixed shuffle that makes one from a seed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from itertools import count
from typing import Annotated, Self, TypeVar

from msgspec import Meta, Struct

from harmonies_engine.cards import ANIMALS, SPIRITS, AnimalId, SpiritId
from harmonies_engine.errors import Impossible
from harmonies_engine.tokens import SUPPLY, Color

_Item = TypeVar("_Item", bound=str)


class Deal(Struct, frozen=True, forbid_unknown_fields=True):
    """Every token and card, in the order in which they are drawn."""

    bag: Annotated[tuple[Color, ...], Meta(min_length=120, max_length=120)]
    animals: Annotated[tuple[AnimalId, ...], Meta(min_length=32, max_length=32)]
    spirits: Annotated[tuple[SpiritId, ...], Meta(min_length=10, max_length=10)]

    @classmethod
    def from_seed(cls, seed: int) -> Self:
        """The deal of this seed, which no release may change. `docs/rules.md` has the method.

        Whoever sees the opening can find a small seed by trying them all.
        """
        draws = (int.from_bytes(sha256(f"harmonies:{seed}:{n}".encode()).digest()) for n in count())
        return cls(
            _shuffled(Counter(SUPPLY).elements(), draws),
            _shuffled(ANIMALS, draws),
            _shuffled(SPIRITS, draws),
        )

    def check(self) -> None:
        """Raise Impossible unless this is exactly the game's material."""
        _check_counts("bag", self.bag, SUPPLY)
        _check_counts("animals", self.animals, dict.fromkeys(ANIMALS, 1))
        _check_counts("spirits", self.spirits, dict.fromkeys(SPIRITS, 1))


def _shuffled(items: Iterable[_Item], draws: Iterator[int]) -> tuple[_Item, ...]:
    order = sorted(items)
    for last in range(len(order) - 1, 0, -1):
        other = next(draws) % (last + 1)
        order[last], order[other] = order[other], order[last]
    return tuple(order)


def _check_counts(name: str, items: Iterable[_Item], wanted: Mapping[_Item, int]) -> None:
    found = Counter(items)
    wrong = [
        f"{item} {found[item]} times instead of {wanted.get(item, 0)}"
        for item in {**wanted, **found}
        if found[item] != wanted.get(item, 0)
    ]
    if wrong:
        raise Impossible(f"/deal/{name}", f"The list has {'; '.join(wrong)}.")
