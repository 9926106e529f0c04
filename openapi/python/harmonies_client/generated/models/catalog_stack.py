from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.color import Color, check_color
from ..models.terrain import Terrain, check_terrain

T = TypeVar("T", bound="CatalogStack")


@_attrs_define
class CatalogStack:
    """An allowed stack, bottom first. Without a terrain it scores nothing."""

    tokens: list[Color]
    terrain: Terrain | None
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        tokens = []
        for tokens_item_data in self.tokens:
            tokens_item: str = tokens_item_data
            tokens.append(tokens_item)

        terrain: str | None
        terrain = self.terrain if isinstance(self.terrain, str) else self.terrain

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "tokens": tokens,
                "terrain": terrain,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        tokens = []
        _tokens = d.pop("tokens")
        for tokens_item_data in _tokens:
            tokens_item = check_color(tokens_item_data)

            tokens.append(tokens_item)

        def _parse_terrain(data: object) -> Terrain | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                return check_terrain(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Terrain | None, data)

        terrain = _parse_terrain(d.pop("terrain"))

        catalog_stack = cls(
            tokens=tokens,
            terrain=terrain,
        )

        catalog_stack.additional_properties = d
        return catalog_stack

    @property
    def additional_keys(self) -> list[str]:
        return list(self.additional_properties.keys())

    def __getitem__(self, key: str) -> Any:
        return self.additional_properties[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self.additional_properties[key] = value

    def __delitem__(self, key: str) -> None:
        del self.additional_properties[key]

    def __contains__(self, key: str) -> bool:
        return key in self.additional_properties
