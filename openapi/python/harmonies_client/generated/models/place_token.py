from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from attrs import define as _attrs_define

from ..._comparable import Comparable
from ..models.cell import Cell, check_cell
from ..models.color import Color, check_color

T = TypeVar("T", bound="PlaceToken")


@_attrs_define(eq=False)
class PlaceToken(Comparable):
    """Put a token from the hand on a cell that has no cube."""

    color: Color
    """ A token's color. """
    cell: Cell
    """ A column's letter, then the row. The catalog has each side's cells. """
    type_: Literal["place_token"] = "place_token"

    def to_dict(self) -> dict[str, Any]:
        type_ = self.type_

        color: str = self.color

        cell: str = self.cell

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "type": type_,
                "color": color,
                "cell": cell,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        type_ = cast(Literal["place_token"], d.pop("type"))
        if type_ != "place_token":
            raise ValueError(f"type must match const 'place_token', got '{type_}'")

        color = check_color(d.pop("color"))

        cell = check_cell(d.pop("cell"))

        return cls(
            type_=type_,
            color=color,
            cell=cell,
        )
