from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.cell import Cell, check_cell

T = TypeVar("T", bound="CatalogCell")


@_attrs_define
class CatalogCell:
    """A flat-topped hexagon, in axial coordinates."""

    name: Cell
    """ A column's letter, then the row. The catalog has each side's cells. """
    q: int
    r: int
    neighbours: list[Cell]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        name: str = self.name

        q = self.q

        r = self.r

        neighbours = []
        for neighbours_item_data in self.neighbours:
            neighbours_item: str = neighbours_item_data
            neighbours.append(neighbours_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "name": name,
                "q": q,
                "r": r,
                "neighbours": neighbours,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = check_cell(d.pop("name"))

        q = d.pop("q")

        r = d.pop("r")

        neighbours = []
        _neighbours = d.pop("neighbours")
        for neighbours_item_data in _neighbours:
            neighbours_item = check_cell(neighbours_item_data)

            neighbours.append(neighbours_item)

        catalog_cell = cls(
            name=name,
            q=q,
            r=r,
            neighbours=neighbours,
        )

        catalog_cell.additional_properties = d
        return catalog_cell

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
