from typing import Literal, cast

Terrain = Literal[
    "building", "field", "mountain1", "mountain2", "mountain3", "tree1", "tree2", "tree3", "water"
]


def check_terrain(value: object) -> Terrain:
    return cast(Terrain, value)
