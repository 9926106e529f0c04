"""Where on a board a card's habitat can still be built, and which tokens that takes."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, product

from msgspec import Struct

from harmonies_engine import habitats
from harmonies_engine.cards import CardId
from harmonies_engine.position import Position
from harmonies_engine.sides import SIDES, Cell
from harmonies_engine.tokens import COLORS, STACK_TERRAINS, STACKS, Color, Stack, Terrain

# For a stack's code and a terrain, each run of tokens that makes the one into the other.
_WAYS: dict[tuple[int, Terrain | None], list[Stack]] = {
    (code, terrain): [
        whole[len(stack) :]
        for whole, made in STACK_TERRAINS.items()
        if made == terrain and whole[: len(stack)] == stack
    ]
    for code, stack in enumerate(STACKS)
    for terrain in set(STACK_TERRAINS.values())
}


class MissingToken(Struct, frozen=True):
    """A token that has yet to go on a cell."""

    cell: Cell
    color: Color


class Site(Struct, frozen=True):
    """A habitat's cells, the cube's first, and the tokens that they lack, in an order that can be
    played. If none is missing, the cube can be placed.
    """

    cells: tuple[Cell, ...]
    missing: tuple[MissingToken, ...]


def sites(position: Position, seat: int, card: CardId, count: int | None = None) -> list[Site]:
    """The card's sites on that seat's board, fewest missing tokens first.

    A site needs no more tokens of a color than the bag, the spaces and the seat's hand still have.
    A building can stand on any of three colors, and gets the one of which most are left.
    """
    board = position.players[seat].board
    side, covered = SIDES[board.side], {cell for cell, _ in board.cubes}
    left = Counter(dict(zip(COLORS, position.bag, strict=True)))
    left.update(chain(*position.spaces, position.hand if seat == position.seat else ()))
    options = []
    for cell in side.cells:
        for layout in () if cell in covered else habitats.layouts(board.side, card, cell):
            ways = [_WAYS[board.codes[side.index[at]], terrain] for at, terrain in layout]
            if all(ways):
                options.append((sum([len(way[0]) for way in ways]), layout, ways))
    options.sort(key=lambda option: option[0])

    def buildable() -> Iterator[Site]:
        for _, layout, ways in options:
            cells = tuple(cell for cell, _ in layout)
            ways = [sorted(way, key=lambda run: -left[run[0]] if run else 0) for way in ways]
            for runs in product(*ways):
                missing = [
                    (at, color) for at, run in zip(cells, runs, strict=True) for color in run
                ]
                if Counter(chain(*runs)) <= left and covered.isdisjoint(dict(missing)):
                    yield Site(cells, tuple(MissingToken(*token) for token in missing))
                    break

    return list(islice(buildable(), count))
