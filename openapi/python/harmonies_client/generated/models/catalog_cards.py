from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.animal import Animal
    from ..models.spirit import Spirit


T = TypeVar("T", bound="CatalogCards")


@_attrs_define
class CatalogCards:
    """All 42 cards."""

    animals: list[Animal]
    spirits: list[Spirit]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        animals = []
        for animals_item_data in self.animals:
            animals_item = animals_item_data.to_dict()
            animals.append(animals_item)

        spirits = []
        for spirits_item_data in self.spirits:
            spirits_item = spirits_item_data.to_dict()
            spirits.append(spirits_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "animals": animals,
                "spirits": spirits,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.animal import Animal
        from ..models.spirit import Spirit

        d = dict(src_dict)
        animals = []
        _animals = d.pop("animals")
        for animals_item_data in _animals:
            animals_item = Animal.from_dict(animals_item_data)

            animals.append(animals_item)

        spirits = []
        _spirits = d.pop("spirits")
        for spirits_item_data in _spirits:
            spirits_item = Spirit.from_dict(spirits_item_data)

            spirits.append(spirits_item)

        catalog_cards = cls(
            animals=animals,
            spirits=spirits,
        )

        catalog_cards.additional_properties = d
        return catalog_cards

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
