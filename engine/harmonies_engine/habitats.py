"""Where a card's habitat lies on a board, in any of its rotations."""

from collections.abc import Mapping

from harmonies_engine.cards import CARDS, CardId, HabitatCell
from harmonies_engine.sides import SIDES, Side, SideName
from harmonies_engine.tokens import Terrain

_Pattern = frozenset[tuple[Terrain, int]]

# Added to every shift so that all of them go the same way.
_MARGIN = 16


def _rotations(side: Side, habitat: tuple[HabitatCell, ...]) -> frozenset[_Pattern]:
    patterns = set()
    for _ in range(6):
        patterns.add(frozenset((c.terrain, _MARGIN + side.shift(c.q, c.r)) for c in habitat))
        habitat = tuple(HabitatCell(-c.r, c.q + c.r, c.terrain) for c in habitat)
    return frozenset(patterns)


_PATTERNS = {
    name: {card.id: _rotations(side, card.habitat) for card in CARDS.values()}
    for name, side in SIDES.items()
}


def matches(side: SideName, terrains: Mapping[Terrain | None, int], card: CardId) -> int:
    """The mask of cells on which the card's habitat is centred."""
    found = 0
    for pattern in _PATTERNS[side][card]:
        cells = -1
        for terrain, shift in pattern:
            cells &= terrains[terrain] << _MARGIN >> shift
            if not cells:
                break
        found |= cells
    return found
