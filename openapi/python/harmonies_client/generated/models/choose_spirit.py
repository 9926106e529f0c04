from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from attrs import define as _attrs_define

from ..._comparable import Comparable
from ..models.spirit_id import SpiritId, check_spirit_id

T = TypeVar("T", bound="ChooseSpirit")


@_attrs_define(eq=False)
class ChooseSpirit(Comparable):
    """Keep one of the two offered spirits. With spirits, this is a seat's very first move."""

    card: SpiritId
    """ A spirit card. """
    type_: Literal["choose_spirit"] = "choose_spirit"

    def to_dict(self) -> dict[str, Any]:
        type_ = self.type_

        card: str = self.card

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "type": type_,
                "card": card,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        type_ = cast(Literal["choose_spirit"], d.pop("type"))
        if type_ != "choose_spirit":
            raise ValueError(f"type must match const 'choose_spirit', got '{type_}'")

        card = check_spirit_id(d.pop("card"))

        return cls(
            type_=type_,
            card=card,
        )
