from collections.abc import Mapping
from typing import Any, Self


class CatalogBotRatings(dict[str, int]):
    def to_dict(self) -> dict[str, Any]:
        return dict(self)

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        return cls(src_dict)
