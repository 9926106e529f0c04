from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="ReviewedSeat")


@_attrs_define
class ReviewedSeat:
    """A seat's mean loss a turn, and the turn that mattered most."""

    points_lost: float
    turning_point: int | None
    """ The number of the turn at which its chance fell most against the better turn. Null in solo, and if no turn
    had a better one. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        points_lost = self.points_lost

        turning_point: int | None
        turning_point = self.turning_point

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "points_lost": points_lost,
                "turning_point": turning_point,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        points_lost = d.pop("points_lost")

        def _parse_turning_point(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        turning_point = _parse_turning_point(d.pop("turning_point"))

        reviewed_seat = cls(
            points_lost=points_lost,
            turning_point=turning_point,
        )

        reviewed_seat.additional_properties = d
        return reviewed_seat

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
