from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.feed_event_type import FeedEventType, check_feed_event_type

T = TypeVar("T", bound="FeedEvent")


@_attrs_define
class FeedEvent:
    """Something that happened in one of a player's games."""

    id: str
    """ It also serves as `after`. """
    at: str
    type_: FeedEventType
    """ What a player is told of. Later releases may add values. """
    game_id: str
    competition_id: str | None
    """ The competition of the game, if any. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        at = self.at

        type_: str = self.type_

        game_id = self.game_id

        competition_id: str | None
        competition_id = self.competition_id

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "at": at,
                "type": type_,
                "game_id": game_id,
                "competition_id": competition_id,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id = d.pop("id")

        at = d.pop("at")

        type_ = check_feed_event_type(d.pop("type"))

        game_id = d.pop("game_id")

        def _parse_competition_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        competition_id = _parse_competition_id(d.pop("competition_id"))

        feed_event = cls(
            id=id,
            at=at,
            type_=type_,
            game_id=game_id,
            competition_id=competition_id,
        )

        feed_event.additional_properties = d
        return feed_event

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
