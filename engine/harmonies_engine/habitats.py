"""Where a card's habitat lies on a board, in any of its rotations."""

from collections.abc import Iterator, Mapping
from functools import cache

from harmonies_engine.cards import CARDS, CardId, HabitatCell
from harmonies_engine.sides import SIDES, Cell, Side, SideName
from harmonies_engine.tokens import Terrain

_Pattern = frozenset[tuple[Terrain, int]]
Layout = tuple[tuple[Cell, Terrain], ...]  # a habitat on certain cells, the cube's first

# Added to every shift so that all of them go the same way.
_MARGIN = 16


def _rotations(card: CardId) -> Iterator[list[HabitatCell]]:
    habitat = sorted(CARDS[card].habitat, key=lambda c: bool(c.q or c.r))
    for _ in range(6):
        yield habitat
        habitat = [HabitatCell(-c.r, c.q + c.r, c.terrain) for c in habitat]


def _patterns(side: Side, card: CardId) -> frozenset[_Pattern]:
    return frozenset(
        frozenset((c.terrain, _MARGIN + side.shift(c.q, c.r)) for c in habitat)
        for habitat in _rotations(card)
    )


_PATTERNS = {name: {card: _patterns(side, card) for card in CARDS} for name, side in SIDES.items()}


@cache
def layouts(side: SideName, card: CardId, cell: Cell) -> tuple[Layout, ...]:
    """Each different way in which the habitat fits on the board with its cube on this cell."""
    cell_at = {axial: name for name, axial in SIDES[side].axial.items()}
    q, r = SIDES[side].axial[cell]
    found: dict[object, Layout] = {}
    for habitat in _rotations(card):
        if all((q + c.q, r + c.r) in cell_at for c in habitat):
            layout = tuple((cell_at[q + c.q, r + c.r], c.terrain) for c in habitat)
            found.setdefault(frozenset(layout), layout)
    return tuple(found.values())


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
