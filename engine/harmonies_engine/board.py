"""One player's board."""

from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct

from harmonies_engine import habitats
from harmonies_engine.cards import CardId
from harmonies_engine.errors import IllegalMove, Impossible
from harmonies_engine.sides import SIDES, Cell, SideName
from harmonies_engine.tokens import (
    GROWN,
    STACK_CODES,
    STACKS,
    TERRAIN_OF,
    Color,
    Stack,
    Terrain,
)

_NO_TERRAIN = dict.fromkeys(TERRAIN_OF, 0)


class Board(Struct, frozen=True):
    """Stacks and cubes. `codes` has a byte for each of the side's cells: its place in STACKS."""

    side: SideName
    codes: bytes
    cubes: tuple[tuple[Cell, CardId], ...] = ()

    @classmethod
    def of(cls, stacks: Mapping[Cell, Sequence[Color]], side: SideName = "A") -> Self:
        """A board with these stacks, bottom first, and no cubes."""
        index = SIDES[side].index
        codes = bytearray(len(index))
        for cell, stack in stacks.items():
            if cell not in index:
                raise Impossible(f"/board/{cell}", f"Side {side} has no cell {cell}.")
            if tuple(stack) not in STACK_CODES:
                raise Impossible(f"/board/{cell}", _why_no_stack(tuple(stack)))
            codes[index[cell]] = STACK_CODES[tuple(stack)]
        return cls(side, bytes(codes))

    def stacks(self) -> dict[Cell, Stack]:
        """The cells that hold tokens, each with its stack, bottom first."""
        cells = SIDES[self.side].cells
        return {cells[index]: STACKS[code] for index, code in enumerate(self.codes) if code}

    @property
    def empty_cells(self) -> int:
        return self.codes.count(0)

    def terrain_masks(self) -> dict[Terrain | None, int]:
        masks = _NO_TERRAIN.copy()
        bits = SIDES[self.side].bits
        for index, code in enumerate(self.codes):
            masks[TERRAIN_OF[code]] |= bits[index]
        return masks

    def cube_mask(self) -> int:
        bit = SIDES[self.side].bit
        return sum([bit[cell] for cell, _ in self.cubes])

    def habitat_cells(self, card: CardId) -> tuple[Cell, ...]:
        """The cells where a cube of this card could stand."""
        found = habitats.matches(self.side, self.terrain_masks(), card)
        return SIDES[self.side].names(found & ~self.cube_mask())

    def with_token(self, color: Color, cell: Cell) -> "Board":
        index = self._free_cell(cell)
        code = GROWN[color][self.codes[index]]
        if not code:
            below = ", ".join(STACKS[self.codes[index]])
            raise IllegalMove(
                "stack_not_allowed", f"A {color} token cannot go on {cell}, which holds {below}."
            )
        codes = self.codes[:index] + bytes((code,)) + self.codes[index + 1 :]
        return Board(self.side, codes, self.cubes)

    def with_cube(self, card: CardId, cell: Cell) -> "Board":
        self._free_cell(cell)
        if cell not in self.habitat_cells(card):
            raise IllegalMove("habitat_not_matched", f"{cell} is no habitat for the {card}.")
        return Board(self.side, self.codes, (*self.cubes, (cell, card)))

    def _free_cell(self, cell: Cell) -> int:
        index = SIDES[self.side].index.get(cell)
        if index is None:
            raise IllegalMove("unknown_cell", f"Side {self.side} has no cell {cell}.")
        for occupied, card in self.cubes:
            if occupied == cell:
                raise IllegalMove("cell_has_cube", f"A cube of the {card} stands on {cell}.")
        return index


def _why_no_stack(stack: Stack) -> str:
    detail = f"No cell can hold {', '.join(stack)} (bottom first)."
    if stack[::-1] in STACK_CODES:
        detail += f" Did you mean {', '.join(stack[::-1])}?"
    return detail
