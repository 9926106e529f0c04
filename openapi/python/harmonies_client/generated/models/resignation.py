from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ..models.resignation_reason import ResignationReason, check_resignation_reason
from ..types import UNSET, Unset

T = TypeVar("T", bound="Resignation")


@_attrs_define
class Resignation:
    """A seat gave up, or its clock did, once `after_moves` moves had been played."""

    seat: int
    after_moves: int
    reason: ResignationReason | Unset = UNSET
    """ Why a seat gave up. """

    def to_dict(self) -> dict[str, Any]:
        seat = self.seat

        after_moves = self.after_moves

        reason: str | Unset = UNSET
        if not isinstance(self.reason, Unset):
            reason = self.reason

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "seat": seat,
                "after_moves": after_moves,
            }
        )
        if reason is not UNSET:
            field_dict["reason"] = reason

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        seat = d.pop("seat")

        after_moves = d.pop("after_moves")

        _reason = d.pop("reason", UNSET)
        reason: ResignationReason | Unset
        reason = UNSET if isinstance(_reason, Unset) else check_resignation_reason(_reason)

        return cls(
            seat=seat,
            after_moves=after_moves,
            reason=reason,
        )
