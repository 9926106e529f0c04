from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.terrain import Terrain, check_terrain

T = TypeVar("T", bound="HabitatCell")


@_attrs_define
class HabitatCell:
    """One cell of a habitat, as an axial offset from the cell that takes the cube."""

    q: int
    r: int
    terrain: Terrain
    """ What a stack counts as. The digit is its height. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        q = self.q

        r = self.r

        terrain: str = self.terrain

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "q": q,
                "r": r,
                "terrain": terrain,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        q = d.pop("q")

        r = d.pop("r")

        terrain = check_terrain(d.pop("terrain"))

        habitat_cell = cls(
            q=q,
            r=r,
            terrain=terrain,
        )

        habitat_cell.additional_properties = d
        return habitat_cell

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
