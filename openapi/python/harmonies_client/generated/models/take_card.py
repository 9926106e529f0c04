from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from attrs import define as _attrs_define

from ..._comparable import Comparable
from ..models.animal_id import AnimalId, check_animal_id

T = TypeVar("T", bound="TakeCard")


@_attrs_define(eq=False)
class TakeCard(Comparable):
    """Take a card from the row. At most once a turn, with fewer than four unfinished cards."""

    card: AnimalId
    """ An animal card. """
    type_: Literal["take_card"] = "take_card"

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
        type_ = cast(Literal["take_card"], d.pop("type"))
        if type_ != "take_card":
            raise ValueError(f"type must match const 'take_card', got '{type_}'")

        card = check_animal_id(d.pop("card"))

        return cls(
            type_=type_,
            card=card,
        )
