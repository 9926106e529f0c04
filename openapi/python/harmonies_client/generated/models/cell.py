from typing import Literal, cast

Cell = Literal[
    "a1",
    "a2",
    "a3",
    "a4",
    "a5",
    "b1",
    "b2",
    "b3",
    "b4",
    "c1",
    "c2",
    "c3",
    "c4",
    "c5",
    "d1",
    "d2",
    "d3",
    "d4",
    "e1",
    "e2",
    "e3",
    "e4",
    "e5",
    "f1",
    "f2",
    "f3",
    "g1",
    "g2",
    "g3",
    "g4",
]


def check_cell(value: object) -> Cell:
    return cast(Cell, value)
