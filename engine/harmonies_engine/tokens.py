"""Token colors, and the only stacks that they may form."""

from typing import Literal, get_args

Color = Literal["blue", "gray", "brown", "green", "yellow", "red"]
Terrain = Literal[
    "water", "field", "mountain1", "mountain2", "mountain3", "tree1", "tree2", "tree3", "building"
]
Stack = tuple[Color, ...]

COLORS: tuple[Color, ...] = get_args(Color)
SUPPLY: dict[Color, int] = dict(zip(COLORS, (23, 23, 21, 19, 19, 15), strict=True))

# Bottom first. A board stores each stack as its place here, so the order is part of saved games.
STACK_TERRAINS: dict[Stack, Terrain | None] = {
    (): None,
    ("blue",): "water",
    ("yellow",): "field",
    ("gray",): "mountain1",
    ("gray", "gray"): "mountain2",
    ("gray", "gray", "gray"): "mountain3",
    ("green",): "tree1",
    ("brown", "green"): "tree2",
    ("brown", "brown", "green"): "tree3",
    ("red", "red"): "building",
    ("brown", "red"): "building",
    ("gray", "red"): "building",
    ("brown",): None,
    ("brown", "brown"): None,
    ("red",): None,
}
STACKS: tuple[Stack, ...] = tuple(STACK_TERRAINS)
TERRAIN_OF = tuple(STACK_TERRAINS.values())  # by a stack's code
STACK_CODES: dict[Stack, int] = {stack: code for code, stack in enumerate(STACKS)}

# GROWN[color][code] is the stack that the token makes, or 0 where it may not go.
GROWN: dict[Color, tuple[int, ...]] = {
    color: tuple(STACK_CODES.get((*stack, color), 0) for stack in STACKS) for color in COLORS
}
