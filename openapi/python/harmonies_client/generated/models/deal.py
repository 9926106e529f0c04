from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ..models.animal_id import AnimalId, check_animal_id
from ..models.color import Color, check_color
from ..models.spirit_id import SpiritId, check_spirit_id

T = TypeVar("T", bound="Deal")


@_attrs_define
class Deal:
    """Every token and card, in the order in which they are drawn."""

    bag: list[Color]
    animals: list[AnimalId]
    spirits: list[SpiritId]

    def to_dict(self) -> dict[str, Any]:
        bag = []
        for bag_item_data in self.bag:
            bag_item: str = bag_item_data
            bag.append(bag_item)

        animals = []
        for animals_item_data in self.animals:
            animals_item: str = animals_item_data
            animals.append(animals_item)

        spirits = []
        for spirits_item_data in self.spirits:
            spirits_item: str = spirits_item_data
            spirits.append(spirits_item)

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "bag": bag,
                "animals": animals,
                "spirits": spirits,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        bag = []
        _bag = d.pop("bag")
        for bag_item_data in _bag:
            bag_item = check_color(bag_item_data)

            bag.append(bag_item)

        animals = []
        _animals = d.pop("animals")
        for animals_item_data in _animals:
            animals_item = check_animal_id(animals_item_data)

            animals.append(animals_item)

        spirits = []
        _spirits = d.pop("spirits")
        for spirits_item_data in _spirits:
            spirits_item = check_spirit_id(spirits_item_data)

            spirits.append(spirits_item)

        return cls(
            bag=bag,
            animals=animals,
            spirits=spirits,
        )
