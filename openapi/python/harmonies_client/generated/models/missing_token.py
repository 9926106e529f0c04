from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.cell import Cell, check_cell
from ..models.color import Color, check_color

T = TypeVar("T", bound="MissingToken")


@_attrs_define
class MissingToken:
    """A token that has yet to go on a cell."""

    cell: Cell
    """ A column's letter, then the row. The catalog has each side's cells. """
    color: Color
    """ A token's color. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        cell: str = self.cell

        color: str = self.color

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "cell": cell,
                "color": color,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        cell = check_cell(d.pop("cell"))

        color = check_color(d.pop("color"))

        missing_token = cls(
            cell=cell,
            color=color,
        )

        missing_token.additional_properties = d
        return missing_token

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
