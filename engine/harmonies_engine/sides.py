"""The two sides of a board: their cells, and sets of cells as bit masks."""

from collections.abc import Iterator
from typing import Literal, cast

SideName = Literal["A", "B"]
Cell = Literal[
    "a1", "a2", "a3", "a4", "a5", "b1", "b2", "b3", "b4", "c1", "c2", "c3", "c4", "c5",
    "d1", "d2", "d3", "d4", "e1", "e2", "e3", "e4", "e5", "f1", "f2", "f3", "g1", "g2", "g3", "g4",
]  # fmt: skip


class Side:
    """A hex grid laid out in an integer.

    Axial (q, r) is bit `q * stride + r`. A spare bit lies between two columns, so a step in any
    direction is one shift, and a step off the board never lands on a cell.
    """

    def __init__(self, name: SideName, heights: tuple[int, ...]) -> None:
        self.name = name
        self.stride = max(heights) + 1
        self.axial: dict[Cell, tuple[int, int]] = {
            cast(Cell, f"{'abcdefg'[column]}{row + 1}"): (column, row - column // 2)
            for column, height in enumerate(heights)
            for row in range(height)
        }
        self.cells = tuple(self.axial)
        self.index = {cell: index for index, cell in enumerate(self.cells)}
        self.bit = {cell: 1 << self.shift(q, r) for cell, (q, r) in self.axial.items()}
        self.bits = tuple(self.bit.values())
        self.everywhere = sum(self.bits)
        self._cell_at = {bit: cell for cell, bit in self.bit.items()}
        # For each cell's bit, the indexes of its neighbours.
        self.touching = {
            bit: tuple(self.index[other] for other in self.neighbours(cell))
            for cell, bit in self.bit.items()
        }

    def shift(self, q: int, r: int) -> int:
        return q * self.stride + r

    def around(self, mask: int) -> int:
        """The cells that touch a cell of `mask`."""
        slant = self.stride - 1
        pairs = mask | mask << 1
        return (pairs << slant | pairs >> self.stride | mask << 1 | mask >> 1) & self.everywhere

    def groups(self, mask: int) -> Iterator[int]:
        """Split `mask` into its connected groups."""
        while mask:
            group = mask & -mask
            while more := self.around(group) & mask & ~group:
                group |= more
            yield group
            mask ^= group

    def names(self, mask: int) -> tuple[Cell, ...]:
        return tuple(self._cell_at[bit] for bit in each_bit(mask))

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return self.names(self.around(self.bit[cell]))


def each_bit(mask: int) -> Iterator[int]:
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


SIDES: dict[SideName, Side] = {
    "A": Side("A", (5, 4, 5, 4, 5)),
    "B": Side("B", (4, 3, 4, 3, 4, 3, 4)),
}
