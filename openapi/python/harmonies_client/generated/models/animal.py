from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.animal_id import AnimalId, check_animal_id

if TYPE_CHECKING:
    from ..models.habitat_cell import HabitatCell


T = TypeVar("T", bound="Animal")


@_attrs_define
class Animal:
    """An animal card. With n cubes placed it scores `points[n - 1]`."""

    id: AnimalId
    """ An animal card. """
    name: str
    points: list[int]
    habitat: list[HabitatCell]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id: str = self.id

        name = self.name

        points = self.points

        habitat = []
        for habitat_item_data in self.habitat:
            habitat_item = habitat_item_data.to_dict()
            habitat.append(habitat_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "name": name,
                "points": points,
                "habitat": habitat,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.habitat_cell import HabitatCell

        d = dict(src_dict)
        id = check_animal_id(d.pop("id"))

        name = d.pop("name")

        points = cast(list[int], d.pop("points"))

        habitat = []
        _habitat = d.pop("habitat")
        for habitat_item_data in _habitat:
            habitat_item = HabitatCell.from_dict(habitat_item_data)

            habitat.append(habitat_item)

        animal = cls(
            id=id,
            name=name,
            points=points,
            habitat=habitat,
        )

        animal.additional_properties = d
        return animal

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
