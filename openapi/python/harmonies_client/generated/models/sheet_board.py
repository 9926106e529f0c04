from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.scored_card import ScoredCard
    from ..models.sheet_stacks import SheetStacks


T = TypeVar("T", bound="SheetBoard")


@_attrs_define
class SheetBoard:
    """One player's board, with each stack bottom first, and their cards."""

    board: SheetStacks
    cards: list[ScoredCard] | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        board = self.board.to_dict()

        cards: list[dict[str, Any]] | Unset = UNSET
        if not isinstance(self.cards, Unset):
            cards = []
            for cards_item_data in self.cards:
                cards_item = cards_item_data.to_dict()
                cards.append(cards_item)

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "board": board,
            }
        )
        if cards is not UNSET:
            field_dict["cards"] = cards

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.scored_card import ScoredCard
        from ..models.sheet_stacks import SheetStacks

        d = dict(src_dict)
        board = SheetStacks.from_dict(d.pop("board"))

        _cards = d.pop("cards", UNSET)
        cards: list[ScoredCard] | Unset = UNSET
        if _cards is not UNSET:
            cards = []
            for cards_item_data in _cards:
                cards_item = ScoredCard.from_dict(cards_item_data)

                cards.append(cards_item)

        return cls(
            board=board,
            cards=cards,
        )
