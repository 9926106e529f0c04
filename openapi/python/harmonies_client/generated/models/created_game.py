from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.game import Game


T = TypeVar("T", bound="CreatedGame")


@_attrs_define
class CreatedGame:
    """A new game and its secrets, which are shown only here."""

    game: Game
    """ A game as the caller may see it. Every change raises `version` by one. """
    tokens: list[str | None]
    """ One for each `player` seat. """
    host_token: str
    """ Watches and deletes the game. """
    invite: str
    """ Lets others join. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        game = self.game.to_dict()

        tokens = []
        for tokens_item_data in self.tokens:
            tokens_item: str | None
            tokens_item = tokens_item_data
            tokens.append(tokens_item)

        host_token = self.host_token

        invite = self.invite

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "game": game,
                "tokens": tokens,
                "host_token": host_token,
                "invite": invite,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.game import Game

        d = dict(src_dict)
        game = Game.from_dict(d.pop("game"))

        tokens = []
        _tokens = d.pop("tokens")
        for tokens_item_data in _tokens:

            def _parse_tokens_item(data: object) -> str | None:
                if data is None:
                    return data
                return cast(str | None, data)

            tokens_item = _parse_tokens_item(tokens_item_data)

            tokens.append(tokens_item)

        host_token = d.pop("host_token")

        invite = d.pop("invite")

        created_game = cls(
            game=game,
            tokens=tokens,
            host_token=host_token,
            invite=invite,
        )

        created_game.additional_properties = d
        return created_game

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
