from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.competition_event_type import CompetitionEventType, check_competition_event_type

T = TypeVar("T", bound="CompetitionEvent")


@_attrs_define
class CompetitionEvent:
    """Something that happened in a competition."""

    id: str
    """ It also serves as `after`. """
    at: str
    type_: CompetitionEventType
    """ What happened in a competition. Later releases may add values. """
    competition_id: str
    round_: int | None
    game_id: str | None
    player_id: str | None
    """ Who is to move, has finished an attempt, or has won alone. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        at = self.at

        type_: str = self.type_

        competition_id = self.competition_id

        round_: int | None
        round_ = self.round_

        game_id: str | None
        game_id = self.game_id

        player_id: str | None
        player_id = self.player_id

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "at": at,
                "type": type_,
                "competition_id": competition_id,
                "round": round_,
                "game_id": game_id,
                "player_id": player_id,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id = d.pop("id")

        at = d.pop("at")

        type_ = check_competition_event_type(d.pop("type"))

        competition_id = d.pop("competition_id")

        def _parse_round_(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        round_ = _parse_round_(d.pop("round"))

        def _parse_game_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        game_id = _parse_game_id(d.pop("game_id"))

        def _parse_player_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        player_id = _parse_player_id(d.pop("player_id"))

        competition_event = cls(
            id=id,
            at=at,
            type_=type_,
            competition_id=competition_id,
            round_=round_,
            game_id=game_id,
            player_id=player_id,
        )

        competition_event.additional_properties = d
        return competition_event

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
