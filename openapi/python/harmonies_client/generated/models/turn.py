from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.color import Color, check_color

T = TypeVar("T", bound="Turn")


@_attrs_define
class Turn:
    """The turn under way. `number` counts from 1 over all seats."""

    number: int
    seat: int
    hand: list[Color]
    """ Tokens taken and not yet placed. """
    took_tokens: bool
    took_card: bool
    deadline: str | None
    """ When the turn's clock runs out, if any. """
    timed_out: bool
    """ The clock ran out, and a bot ends this turn. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        number = self.number

        seat = self.seat

        hand = []
        for hand_item_data in self.hand:
            hand_item: str = hand_item_data
            hand.append(hand_item)

        took_tokens = self.took_tokens

        took_card = self.took_card

        deadline: str | None
        deadline = self.deadline

        timed_out = self.timed_out

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "number": number,
                "seat": seat,
                "hand": hand,
                "took_tokens": took_tokens,
                "took_card": took_card,
                "deadline": deadline,
                "timed_out": timed_out,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        number = d.pop("number")

        seat = d.pop("seat")

        hand = []
        _hand = d.pop("hand")
        for hand_item_data in _hand:
            hand_item = check_color(hand_item_data)

            hand.append(hand_item)

        took_tokens = d.pop("took_tokens")

        took_card = d.pop("took_card")

        def _parse_deadline(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        deadline = _parse_deadline(d.pop("deadline"))

        timed_out = d.pop("timed_out")

        turn = cls(
            number=number,
            seat=seat,
            hand=hand,
            took_tokens=took_tokens,
            took_card=took_card,
            deadline=deadline,
            timed_out=timed_out,
        )

        turn.additional_properties = d
        return turn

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
