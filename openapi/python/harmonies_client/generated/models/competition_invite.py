from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="CompetitionInvite")


@_attrs_define
class CompetitionInvite:
    """An unlisted competition needs its invite, the first time."""

    invite: str | Unset | None = UNSET

    def to_dict(self) -> dict[str, Any]:
        invite: str | Unset | None
        invite = UNSET if isinstance(self.invite, Unset) else self.invite

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if invite is not UNSET:
            field_dict["invite"] = invite

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_invite(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        invite = _parse_invite(d.pop("invite", UNSET))

        return cls(
            invite=invite,
        )
