from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.per_cell_points import PerCellPoints


T = TypeVar("T", bound="PerCell")


@_attrs_define
class PerCell:
    """Points for every cell of these terrains."""

    points: PerCellPoints
    per: Literal["cell"] = "cell"
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        per = self.per

        points = self.points.to_dict()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "per": per,
                "points": points,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.per_cell_points import PerCellPoints

        d = dict(src_dict)
        per = cast(Literal["cell"], d.pop("per"))
        if per != "cell":
            raise ValueError(f"per must match const 'cell', got '{per}'")

        points = PerCellPoints.from_dict(d.pop("points"))

        per_cell = cls(
            per=per,
            points=points,
        )

        per_cell.additional_properties = d
        return per_cell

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
