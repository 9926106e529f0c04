from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.profile import Profile


T = TypeVar("T", bound="Opponent")


@_attrs_define
class Opponent:
    """Someone whom the caller has played. In `wins`, the caller ranked higher."""

    player: Profile
    """ What anyone can see of a player. """
    games: int
    wins: int
    losses: int
    last_game_id: str
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        player = self.player.to_dict()

        games = self.games

        wins = self.wins

        losses = self.losses

        last_game_id = self.last_game_id

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "player": player,
                "games": games,
                "wins": wins,
                "losses": losses,
                "last_game_id": last_game_id,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.profile import Profile

        d = dict(src_dict)
        player = Profile.from_dict(d.pop("player"))

        games = d.pop("games")

        wins = d.pop("wins")

        losses = d.pop("losses")

        last_game_id = d.pop("last_game_id")

        opponent = cls(
            player=player,
            games=games,
            wins=wins,
            losses=losses,
            last_game_id=last_game_id,
        )

        opponent.additional_properties = d
        return opponent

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
