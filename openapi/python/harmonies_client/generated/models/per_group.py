from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.terrain import Terrain, check_terrain

T = TypeVar("T", bound="PerGroup")


@_attrs_define
class PerGroup:
    """Points for every connected group, by its size. The last entry serves all larger sizes."""

    of: Terrain
    """ What a stack counts as. The digit is its height. """
    points_by_size: list[int]
    per: Literal["group"] = "group"
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        per = self.per

        of: str = self.of

        points_by_size = self.points_by_size

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "per": per,
                "of": of,
                "points_by_size": points_by_size,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        per = cast(Literal["group"], d.pop("per"))
        if per != "group":
            raise ValueError(f"per must match const 'group', got '{per}'")

        of = check_terrain(d.pop("of"))

        points_by_size = cast(list[int], d.pop("points_by_size"))

        per_group = cls(
            per=per,
            of=of,
            points_by_size=points_by_size,
        )

        per_group.additional_properties = d
        return per_group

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
