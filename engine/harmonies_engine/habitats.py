"""Where a card's habitat lies on a board, in any of its rotations."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from harmonies_engine.cards import CARDS, CardId, HabitatCell
from harmonies_engine.sides import SIDES, Cell, Side, SideName
from harmonies_engine.tokens import TERRAIN_OF, Terrain

_Pattern = tuple[list[Terrain], set[tuple[int, ...]]]
Layout = tuple[tuple[Cell, Terrain], ...]  # a habitat on certain cells, the cube's first

# Added to every shift so that all of them go the same way.
_MARGIN = 16


def _rotations(card: CardId) -> Iterator[list[HabitatCell]]:
    habitat = sorted(CARDS[card].habitat, key=lambda c: bool(c.q or c.r))
    for _ in range(6):
        yield habitat
        habitat = [HabitatCell(-c.r, c.q + c.r, c.terrain) for c in habitat]


def _pattern(side: Side, card: CardId) -> _Pattern:
    """The cube's terrain and three more, and their shifts in each rotation. Small ones repeat."""
    padded = [[cube, *(others * 3)[:3]] for cube, *others in _rotations(card)]
    shifts = {tuple(_MARGIN + side.shift(c.q, c.r) for c in cells[1:]) for cells in padded}
    return [cell.terrain for cell in padded[0]], shifts


_PATTERNS = {name: {card: _pattern(side, card) for card in CARDS} for name, side in SIDES.items()}

# Terrains as small numbers, since a board's codes become those in one `bytes.translate`.
_TERRAIN_NUMBERS = bytes(map(TERRAIN_OF.index, TERRAIN_OF)).ljust(256, b"\0")
_MATERIAL = {
    name: tuple(Counter(TERRAIN_OF.index(cell.terrain) for cell in card.habitat).items())
    for name, card in CARDS.items()
}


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


def with_material(codes: bytes, cards: Iterable[CardId]) -> list[CardId]:
    """The cards for which a board has enough of each terrain. This spares most `matches`."""
    count, found = codes.translate(_TERRAIN_NUMBERS).count, []
    for card in cards:
        for terrain, needed in _MATERIAL[card]:
            if count(terrain) < needed:
                break
        else:
            found.append(card)
    return found


def matches(side: SideName, terrains: Mapping[Terrain | None, int], card: CardId) -> int:
    """The mask of cells on which the card's habitat is centred."""
    (own, first, second, third), rotations = _PATTERNS[side][card]
    one, two = terrains[first] << _MARGIN, terrains[second] << _MARGIN
    three, found = terrains[third] << _MARGIN, 0
    for a, b, c in rotations:
        found |= one >> a & two >> b & three >> c
    return found & terrains[own]
