from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from attrs import define as _attrs_define

from ..._comparable import Comparable
from ..models.card_id import CardId, check_card_id
from ..models.cell import Cell, check_cell

T = TypeVar("T", bound="PlaceCube")


@_attrs_define(eq=False)
class PlaceCube(Comparable):
    """Settle a card's next cube on a cell where its habitat is complete."""

    card: CardId
    """ An animal card or a spirit card. """
    cell: Cell
    """ A column's letter, then the row. The catalog has each side's cells. """
    type_: Literal["place_cube"] = "place_cube"

    def to_dict(self) -> dict[str, Any]:
        type_ = self.type_

        card: str = self.card

        cell: str = self.cell

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "type": type_,
                "card": card,
                "cell": cell,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        type_ = cast(Literal["place_cube"], d.pop("type"))
        if type_ != "place_cube":
            raise ValueError(f"type must match const 'place_cube', got '{type_}'")

        card = check_card_id(d.pop("card"))

        cell = check_cell(d.pop("cell"))

        return cls(
            type_=type_,
            card=card,
            cell=cell,
        )
