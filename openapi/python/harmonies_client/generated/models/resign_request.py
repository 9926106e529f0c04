from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="ResignRequest")


@_attrs_define
class ResignRequest:
    """A guard against resigning a game that has changed."""

    expected_version: int | Unset | None = UNSET
    """ Refuse with `stale_version` unless the game is at this version. """

    def to_dict(self) -> dict[str, Any]:
        expected_version: int | Unset | None
        if isinstance(self.expected_version, Unset):
            expected_version = UNSET
        else:
            expected_version = self.expected_version

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if expected_version is not UNSET:
            field_dict["expected_version"] = expected_version

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_expected_version(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        expected_version = _parse_expected_version(d.pop("expected_version", UNSET))

        return cls(
            expected_version=expected_version,
        )
