from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="UndoRequest")


@_attrs_define
class UndoRequest:
    """How many of this turn's last moves to take back."""

    count: int | Unset = 1
    expected_version: int | Unset | None = UNSET
    """ Refuse with `stale_version` unless the game is at this version. """

    def to_dict(self) -> dict[str, Any]:
        count = self.count

        expected_version: int | Unset | None
        if isinstance(self.expected_version, Unset):
            expected_version = UNSET
        else:
            expected_version = self.expected_version

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if count is not UNSET:
            field_dict["count"] = count
        if expected_version is not UNSET:
            field_dict["expected_version"] = expected_version

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        count = d.pop("count", UNSET)

        def _parse_expected_version(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        expected_version = _parse_expected_version(d.pop("expected_version", UNSET))

        return cls(
            count=count,
            expected_version=expected_version,
        )
