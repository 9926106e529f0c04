from typing import Literal, cast

SpiritId = Literal[
    "butterfly", "cat", "dragonfly", "lion", "marmot", "owl", "ram", "stag", "stork", "turtle"
]


def check_spirit_id(value: object) -> SpiritId:
    return cast(SpiritId, value)
