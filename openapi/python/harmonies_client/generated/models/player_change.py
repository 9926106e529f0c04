from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="PlayerChange")


@_attrs_define
class PlayerChange:
    """What is left out stays as it is."""

    reason: str
    """ It goes in the log. """
    name: str | Unset | None = UNSET
    """ It replaces the old one in past games too. """
    banned: bool | Unset | None = UNSET
    unranked: bool | Unset | None = UNSET

    def to_dict(self) -> dict[str, Any]:
        reason = self.reason

        name: str | Unset | None
        name = UNSET if isinstance(self.name, Unset) else self.name

        banned: bool | Unset | None
        banned = UNSET if isinstance(self.banned, Unset) else self.banned

        unranked: bool | Unset | None
        unranked = UNSET if isinstance(self.unranked, Unset) else self.unranked

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "reason": reason,
            }
        )
        if name is not UNSET:
            field_dict["name"] = name
        if banned is not UNSET:
            field_dict["banned"] = banned
        if unranked is not UNSET:
            field_dict["unranked"] = unranked

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        reason = d.pop("reason")

        def _parse_name(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        name = _parse_name(d.pop("name", UNSET))

        def _parse_banned(data: object) -> bool | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | Unset | None, data)

        banned = _parse_banned(d.pop("banned", UNSET))

        def _parse_unranked(data: object) -> bool | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | Unset | None, data)

        unranked = _parse_unranked(d.pop("unranked", UNSET))

        return cls(
            reason=reason,
            name=name,
            banned=banned,
            unranked=unranked,
        )
