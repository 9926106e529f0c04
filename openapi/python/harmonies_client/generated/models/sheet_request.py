from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ..models.mountain_scoring import MountainScoring, check_mountain_scoring
from ..models.side import Side, check_side
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.sheet_board import SheetBoard


T = TypeVar("T", bound="SheetRequest")


@_attrs_define
class SheetRequest:
    """All the boards of a table."""

    boards: list[SheetBoard]
    side: Side | Unset = UNSET
    """ The side of the board: A has a river, and B islands. """
    mountain_scoring: MountainScoring | Unset = UNSET
    """ Mountains score 1, 3 and 7 by height (`standard`), or 1, 2 and 3. """

    def to_dict(self) -> dict[str, Any]:
        boards = []
        for boards_item_data in self.boards:
            boards_item = boards_item_data.to_dict()
            boards.append(boards_item)

        side: str | Unset = UNSET
        if not isinstance(self.side, Unset):
            side = self.side

        mountain_scoring: str | Unset = UNSET
        if not isinstance(self.mountain_scoring, Unset):
            mountain_scoring = self.mountain_scoring

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "boards": boards,
            }
        )
        if side is not UNSET:
            field_dict["side"] = side
        if mountain_scoring is not UNSET:
            field_dict["mountain_scoring"] = mountain_scoring

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.sheet_board import SheetBoard

        d = dict(src_dict)
        boards = []
        _boards = d.pop("boards")
        for boards_item_data in _boards:
            boards_item = SheetBoard.from_dict(boards_item_data)

            boards.append(boards_item)

        _side = d.pop("side", UNSET)
        side: Side | Unset
        side = UNSET if isinstance(_side, Unset) else check_side(_side)

        _mountain_scoring = d.pop("mountain_scoring", UNSET)
        mountain_scoring: MountainScoring | Unset
        if isinstance(_mountain_scoring, Unset):
            mountain_scoring = UNSET
        else:
            mountain_scoring = check_mountain_scoring(_mountain_scoring)

        return cls(
            boards=boards,
            side=side,
            mountain_scoring=mountain_scoring,
        )
