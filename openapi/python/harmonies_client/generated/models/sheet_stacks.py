from collections.abc import Mapping
from typing import Any, Self

from ..models.color import Color


class SheetStacks(dict[str, list[Color]]):
    def to_dict(self) -> dict[str, Any]:
        return dict(self)

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        return cls(src_dict)
