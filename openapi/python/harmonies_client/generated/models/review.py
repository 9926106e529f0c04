from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.hint_status import HintStatus, check_hint_status

if TYPE_CHECKING:
    from ..models.reviewed_seat import ReviewedSeat
    from ..models.reviewed_turn import ReviewedTurn


T = TypeVar("T", bound="Review")


@_attrs_define
class Review:
    """The bot's view of a game that is over. While pending, it has the turns judged so far."""

    status: HintStatus
    """ Whether the bot has answered. """
    turns: list[ReviewedTurn]
    seats: list[ReviewedSeat]
    turn_count: int
    """ How many turns it has once it is ready. """
    ratings: list[float] | None
    """ The seats' ratings that the chances allow for. Null: all play alike. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        status: str = self.status

        turns = []
        for turns_item_data in self.turns:
            turns_item = turns_item_data.to_dict()
            turns.append(turns_item)

        seats = []
        for seats_item_data in self.seats:
            seats_item = seats_item_data.to_dict()
            seats.append(seats_item)

        turn_count = self.turn_count

        ratings: list[float] | None
        ratings = self.ratings if isinstance(self.ratings, list) else self.ratings

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "status": status,
                "turns": turns,
                "seats": seats,
                "turn_count": turn_count,
                "ratings": ratings,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.reviewed_seat import ReviewedSeat
        from ..models.reviewed_turn import ReviewedTurn

        d = dict(src_dict)
        status = check_hint_status(d.pop("status"))

        turns = []
        _turns = d.pop("turns")
        for turns_item_data in _turns:
            turns_item = ReviewedTurn.from_dict(turns_item_data)

            turns.append(turns_item)

        seats = []
        _seats = d.pop("seats")
        for seats_item_data in _seats:
            seats_item = ReviewedSeat.from_dict(seats_item_data)

            seats.append(seats_item)

        turn_count = d.pop("turn_count")

        def _parse_ratings(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                return cast(list[float], data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        ratings = _parse_ratings(d.pop("ratings"))

        review = cls(
            status=status,
            turns=turns,
            seats=seats,
            turn_count=turn_count,
            ratings=ratings,
        )

        review.additional_properties = d
        return review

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
