from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.animal_id import AnimalId, check_animal_id
from ..models.color import Color, check_color

T = TypeVar("T", bound="Revealed")


@_attrs_define
class Revealed:
    """The spaces and the row after they were filled."""

    spaces: list[list[Color]]
    row: list[AnimalId]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        spaces = []
        for spaces_item_data in self.spaces:
            spaces_item = []
            for spaces_item_item_data in spaces_item_data:
                spaces_item_item: str = spaces_item_item_data
                spaces_item.append(spaces_item_item)

            spaces.append(spaces_item)

        row = []
        for row_item_data in self.row:
            row_item: str = row_item_data
            row.append(row_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "spaces": spaces,
                "row": row,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        spaces = []
        _spaces = d.pop("spaces")
        for spaces_item_data in _spaces:
            spaces_item = []
            _spaces_item = spaces_item_data
            for spaces_item_item_data in _spaces_item:
                spaces_item_item = check_color(spaces_item_item_data)

                spaces_item.append(spaces_item_item)

            spaces.append(spaces_item)

        row = []
        _row = d.pop("row")
        for row_item_data in _row:
            row_item = check_animal_id(row_item_data)

            row.append(row_item)

        revealed = cls(
            spaces=spaces,
            row=row,
        )

        revealed.additional_properties = d
        return revealed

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
