from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="Outlook")


@_attrs_define
class Outlook:
    """How a seat stands after a turn."""

    total: int
    """ Its score on the board. """
    expected_score: float
    """ Its total at the end of the game. """
    win_probability: float | None
    """ Null in solo. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        total = self.total

        expected_score = self.expected_score

        win_probability: float | None
        win_probability = self.win_probability

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "total": total,
                "expected_score": expected_score,
                "win_probability": win_probability,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        total = d.pop("total")

        expected_score = d.pop("expected_score")

        def _parse_win_probability(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        win_probability = _parse_win_probability(d.pop("win_probability"))

        outlook = cls(
            total=total,
            expected_score=expected_score,
            win_probability=win_probability,
        )

        outlook.additional_properties = d
        return outlook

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
