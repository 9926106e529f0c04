from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.score_detail import ScoreDetail


T = TypeVar("T", bound="ExplainedScore")


@_attrs_define
class ExplainedScore:
    """A score with its reasons. The details of a category add up to that category's points."""

    trees: int
    mountains: int
    fields: int
    buildings: int
    water: int
    animals: int
    spirit: int
    total: int
    details: list[ScoreDetail]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        trees = self.trees

        mountains = self.mountains

        fields = self.fields

        buildings = self.buildings

        water = self.water

        animals = self.animals

        spirit = self.spirit

        total = self.total

        details = []
        for details_item_data in self.details:
            details_item = details_item_data.to_dict()
            details.append(details_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "trees": trees,
                "mountains": mountains,
                "fields": fields,
                "buildings": buildings,
                "water": water,
                "animals": animals,
                "spirit": spirit,
                "total": total,
                "details": details,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.score_detail import ScoreDetail

        d = dict(src_dict)
        trees = d.pop("trees")

        mountains = d.pop("mountains")

        fields = d.pop("fields")

        buildings = d.pop("buildings")

        water = d.pop("water")

        animals = d.pop("animals")

        spirit = d.pop("spirit")

        total = d.pop("total")

        details = []
        _details = d.pop("details")
        for details_item_data in _details:
            details_item = ScoreDetail.from_dict(details_item_data)

            details.append(details_item)

        explained_score = cls(
            trees=trees,
            mountains=mountains,
            fields=fields,
            buildings=buildings,
            water=water,
            animals=animals,
            spirit=spirit,
            total=total,
            details=details,
        )

        explained_score.additional_properties = d
        return explained_score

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
