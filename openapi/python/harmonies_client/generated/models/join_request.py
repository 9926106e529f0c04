from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="JoinRequest")


@_attrs_define
class JoinRequest:
    """Without `seat`, the first open one is taken. Only a public game needs no `invite`."""

    name: str | Unset | None = UNSET
    """ Visible text, without control characters. """
    seat: int | Unset | None = UNSET
    invite: str | Unset | None = UNSET

    def to_dict(self) -> dict[str, Any]:
        name: str | Unset | None
        name = UNSET if isinstance(self.name, Unset) else self.name

        seat: int | Unset | None
        seat = UNSET if isinstance(self.seat, Unset) else self.seat

        invite: str | Unset | None
        invite = UNSET if isinstance(self.invite, Unset) else self.invite

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if name is not UNSET:
            field_dict["name"] = name
        if seat is not UNSET:
            field_dict["seat"] = seat
        if invite is not UNSET:
            field_dict["invite"] = invite

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_name(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        name = _parse_name(d.pop("name", UNSET))

        def _parse_seat(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        seat = _parse_seat(d.pop("seat", UNSET))

        def _parse_invite(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        invite = _parse_invite(d.pop("invite", UNSET))

        return cls(
            name=name,
            seat=seat,
            invite=invite,
        )
