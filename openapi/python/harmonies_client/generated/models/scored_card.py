from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ..models.card_id import CardId, check_card_id

T = TypeVar("T", bound="ScoredCard")


@_attrs_define
class ScoredCard:
    """A card, and how many of its cubes stand on the board."""

    id: CardId
    """ An animal card or a spirit card. """
    placed: int

    def to_dict(self) -> dict[str, Any]:
        id: str = self.id

        placed = self.placed

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "placed": placed,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id = check_card_id(d.pop("id"))

        placed = d.pop("placed")

        return cls(
            id=id,
            placed=placed,
        )
