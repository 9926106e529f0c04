from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.side import Side, check_side
from ..models.water_scoring import WaterScoring, check_water_scoring

if TYPE_CHECKING:
    from ..models.catalog_cell import CatalogCell


T = TypeVar("T", bound="CatalogSide")


@_attrs_define
class CatalogSide:
    """One side of the board."""

    name: Side
    """ The side of the board: A has a river, and B islands. """
    water: WaterScoring
    """ How a side scores water. """
    cells: list[CatalogCell]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        name: str = self.name

        water: str = self.water

        cells = []
        for cells_item_data in self.cells:
            cells_item = cells_item_data.to_dict()
            cells.append(cells_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "name": name,
                "water": water,
                "cells": cells,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.catalog_cell import CatalogCell

        d = dict(src_dict)
        name = check_side(d.pop("name"))

        water = check_water_scoring(d.pop("water"))

        cells = []
        _cells = d.pop("cells")
        for cells_item_data in _cells:
            cells_item = CatalogCell.from_dict(cells_item_data)

            cells.append(cells_item)

        catalog_side = cls(
            name=name,
            water=water,
            cells=cells,
        )

        catalog_side.additional_properties = d
        return catalog_side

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
