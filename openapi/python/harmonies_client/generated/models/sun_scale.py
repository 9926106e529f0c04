from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.sun_scale_extra_by_side import SunScaleExtraBySide


T = TypeVar("T", bound="SunScale")


@_attrs_define
class SunScale:
    """A solo game earns a sun for each threshold that its total reaches, and the extras."""

    thresholds: list[int]
    extra_by_side: SunScaleExtraBySide
    extra_without_spirit: int
    extra_for_group_spirit: int
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        thresholds = self.thresholds

        extra_by_side = self.extra_by_side.to_dict()

        extra_without_spirit = self.extra_without_spirit

        extra_for_group_spirit = self.extra_for_group_spirit

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "thresholds": thresholds,
                "extra_by_side": extra_by_side,
                "extra_without_spirit": extra_without_spirit,
                "extra_for_group_spirit": extra_for_group_spirit,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.sun_scale_extra_by_side import SunScaleExtraBySide

        d = dict(src_dict)
        thresholds = cast(list[int], d.pop("thresholds"))

        extra_by_side = SunScaleExtraBySide.from_dict(d.pop("extra_by_side"))

        extra_without_spirit = d.pop("extra_without_spirit")

        extra_for_group_spirit = d.pop("extra_for_group_spirit")

        sun_scale = cls(
            thresholds=thresholds,
            extra_by_side=extra_by_side,
            extra_without_spirit=extra_without_spirit,
            extra_for_group_spirit=extra_for_group_spirit,
        )

        sun_scale.additional_properties = d
        return sun_scale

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
