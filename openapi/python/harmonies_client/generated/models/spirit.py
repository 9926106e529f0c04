from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.spirit_id import SpiritId, check_spirit_id

if TYPE_CHECKING:
    from ..models.habitat_cell import HabitatCell
    from ..models.per_cell import PerCell
    from ..models.per_group import PerGroup


T = TypeVar("T", bound="Spirit")


@_attrs_define
class Spirit:
    """A spirit card. It scores once its one cube is placed."""

    id: SpiritId
    """ A spirit card. """
    name: str
    scoring: PerCell | PerGroup
    """ How a spirit scores. """
    habitat: list[HabitatCell]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.per_cell import PerCell

        id: str = self.id

        name = self.name

        scoring: dict[str, Any]
        if isinstance(self.scoring, PerCell):
            scoring = self.scoring.to_dict()
        else:
            scoring = self.scoring.to_dict()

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
                "scoring": scoring,
                "habitat": habitat,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.habitat_cell import HabitatCell
        from ..models.per_cell import PerCell
        from ..models.per_group import PerGroup

        d = dict(src_dict)
        id = check_spirit_id(d.pop("id"))

        name = d.pop("name")

        def _parse_scoring(data: object) -> PerCell | PerGroup:
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return PerCell.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            if not isinstance(data, dict):
                raise TypeError()
            return PerGroup.from_dict(data)

        scoring = _parse_scoring(d.pop("scoring"))

        habitat = []
        _habitat = d.pop("habitat")
        for habitat_item_data in _habitat:
            habitat_item = HabitatCell.from_dict(habitat_item_data)

            habitat.append(habitat_item)

        spirit = cls(
            id=id,
            name=name,
            scoring=scoring,
            habitat=habitat,
        )

        spirit.additional_properties = d
        return spirit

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
