from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from attrs import define as _attrs_define

from ..._comparable import Comparable
from ..models.animal_id import AnimalId, check_animal_id
from ..types import UNSET, Unset

T = TypeVar("T", bound="EndTurn")


@_attrs_define(eq=False)
class EndTurn(Comparable):
    """End the turn. A solo player who took no card may `discard` one from the row."""

    type_: Literal["end_turn"] = "end_turn"
    discard: AnimalId | Unset | None = UNSET

    def to_dict(self) -> dict[str, Any]:
        type_ = self.type_

        discard: str | Unset | None
        if isinstance(self.discard, Unset):
            discard = UNSET
        elif isinstance(self.discard, str):
            discard = self.discard
        else:
            discard = self.discard

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "type": type_,
            }
        )
        if discard is not UNSET:
            field_dict["discard"] = discard

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        type_ = cast(Literal["end_turn"], d.pop("type"))
        if type_ != "end_turn":
            raise ValueError(f"type must match const 'end_turn', got '{type_}'")

        def _parse_discard(data: object) -> AnimalId | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                return check_animal_id(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(AnimalId | Unset | None, data)

        discard = _parse_discard(d.pop("discard", UNSET))

        return cls(
            type_=type_,
            discard=discard,
        )
