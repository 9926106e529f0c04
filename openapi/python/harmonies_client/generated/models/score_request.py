from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ..models.mountain_scoring import MountainScoring, check_mountain_scoring
from ..models.side import Side, check_side
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.board import Board
    from ..models.scored_card import ScoredCard


T = TypeVar("T", bound="ScoreRequest")


@_attrs_define
class ScoreRequest:
    """A board, with each stack bottom first, and the cards that go with it."""

    board: Board
    side: Side | Unset = UNSET
    """ The side of the board: A has a river, and B islands. """
    mountain_scoring: MountainScoring | Unset = UNSET
    """ Mountains score 1, 3 and 7 by height (`standard`), or 1, 2 and 3. """
    cards: list[ScoredCard] | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        board = self.board.to_dict()

        side: str | Unset = UNSET
        if not isinstance(self.side, Unset):
            side = self.side

        mountain_scoring: str | Unset = UNSET
        if not isinstance(self.mountain_scoring, Unset):
            mountain_scoring = self.mountain_scoring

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
        if side is not UNSET:
            field_dict["side"] = side
        if mountain_scoring is not UNSET:
            field_dict["mountain_scoring"] = mountain_scoring
        if cards is not UNSET:
            field_dict["cards"] = cards

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.board import Board
        from ..models.scored_card import ScoredCard

        d = dict(src_dict)
        board = Board.from_dict(d.pop("board"))

        _side = d.pop("side", UNSET)
        side: Side | Unset
        side = UNSET if isinstance(_side, Unset) else check_side(_side)

        _mountain_scoring = d.pop("mountain_scoring", UNSET)
        mountain_scoring: MountainScoring | Unset
        if isinstance(_mountain_scoring, Unset):
            mountain_scoring = UNSET
        else:
            mountain_scoring = check_mountain_scoring(_mountain_scoring)

        _cards = d.pop("cards", UNSET)
        cards: list[ScoredCard] | Unset = UNSET
        if _cards is not UNSET:
            cards = []
            for cards_item_data in _cards:
                cards_item = ScoredCard.from_dict(cards_item_data)

                cards.append(cards_item)

        return cls(
            board=board,
            side=side,
            mountain_scoring=mountain_scoring,
            cards=cards,
        )
