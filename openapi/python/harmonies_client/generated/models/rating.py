from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="Rating")


@_attrs_define
class Rating:
    """How strong a player is. It starts at 1500, and a lead of 400 means odds of ten to one."""

    value: float
    deviation: float
    """ How unsure `value` is; 0 for a built-in bot. """
    games: int
    """ How many games have been rated. """
    provisional: bool
    """ Until 10 games against built-in bots or witnesses. """
    games_to_list: int
    """ How many more games it takes at least to be listed, or 0. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        value = self.value

        deviation = self.deviation

        games = self.games

        provisional = self.provisional

        games_to_list = self.games_to_list

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "value": value,
                "deviation": deviation,
                "games": games,
                "provisional": provisional,
                "games_to_list": games_to_list,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        value = d.pop("value")

        deviation = d.pop("deviation")

        games = d.pop("games")

        provisional = d.pop("provisional")

        games_to_list = d.pop("games_to_list")

        rating = cls(
            value=value,
            deviation=deviation,
            games=games,
            provisional=provisional,
            games_to_list=games_to_list,
        )

        rating.additional_properties = d
        return rating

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
