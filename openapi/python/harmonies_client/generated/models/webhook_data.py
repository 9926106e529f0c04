from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="WebhookData")


@_attrs_define
class WebhookData:
    """Whom and what a post is about."""

    game_id: str
    player_id: str
    context: str | None
    """ The app's own string, such as a device's push token. Each post has it. """
    competition_id: str | None
    """ The competition of the game, if any. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        game_id = self.game_id

        player_id = self.player_id

        context: str | None
        context = self.context

        competition_id: str | None
        competition_id = self.competition_id

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "game_id": game_id,
                "player_id": player_id,
                "context": context,
                "competition_id": competition_id,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        game_id = d.pop("game_id")

        player_id = d.pop("player_id")

        def _parse_context(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        context = _parse_context(d.pop("context"))

        def _parse_competition_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        competition_id = _parse_competition_id(d.pop("competition_id"))

        webhook_data = cls(
            game_id=game_id,
            player_id=player_id,
            context=context,
            competition_id=competition_id,
        )

        webhook_data.additional_properties = d
        return webhook_data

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
