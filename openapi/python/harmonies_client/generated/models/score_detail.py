from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.card_id import CardId, check_card_id
from ..models.cell import Cell, check_cell
from ..models.score_category import ScoreCategory, check_score_category

T = TypeVar("T", bound="ScoreDetail")


@_attrs_define
class ScoreDetail:
    """Points that some cells, or a card, earn."""

    category: ScoreCategory
    """ A line of the score sheet. """
    cells: list[Cell]
    card: CardId | None
    points: int
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        category: str = self.category

        cells = []
        for cells_item_data in self.cells:
            cells_item: str = cells_item_data
            cells.append(cells_item)

        card: str | None
        card = self.card if isinstance(self.card, str) else self.card

        points = self.points

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "category": category,
                "cells": cells,
                "card": card,
                "points": points,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        category = check_score_category(d.pop("category"))

        cells = []
        _cells = d.pop("cells")
        for cells_item_data in _cells:
            cells_item = check_cell(cells_item_data)

            cells.append(cells_item)

        def _parse_card(data: object) -> CardId | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                return check_card_id(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(CardId | None, data)

        card = _parse_card(d.pop("card"))

        points = d.pop("points")

        score_detail = cls(
            category=category,
            cells=cells,
            card=card,
            points=points,
        )

        score_detail.additional_properties = d
        return score_detail

    @property
    def additional_keys(self) -> list[str]:
        return list(self.additional_properties.keys())

    def __getitem__(self, key: str) -> Any:
        return self.additional_properties[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self.additional_properties[key] = value

    def __delitem__(self, key: str) -> None:
        del self.additional_properties[key]

    def __contains__(self, key: str) -> bool:
        return key in self.additional_properties
