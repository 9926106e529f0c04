from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.bot_level import BotLevel, check_bot_level
from ..models.seat_kind import SeatKind, check_seat_kind

T = TypeVar("T", bound="SeatSummary")


@_attrs_define
class SeatSummary:
    """Who has a seat."""

    kind: SeatKind
    """ Who has a seat: a token's holder, nobody yet, or the server. """
    name: str | None
    level: BotLevel | None
    resigned: bool
    player_id: str | None
    """ The lasting player, if any. An open seat with one is a challenge. """
    bot: bool
    """ A built-in bot, or a player that is a program. """
    pending: bool
    """ It has not accepted this rematch yet. """
    bot_rating: int | None
    """ A built-in bot's strength. `level` is the nearest to it. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        kind: str = self.kind

        name: str | None
        name = self.name

        level: str | None
        level = self.level if isinstance(self.level, str) else self.level

        resigned = self.resigned

        player_id: str | None
        player_id = self.player_id

        bot = self.bot

        pending = self.pending

        bot_rating: int | None
        bot_rating = self.bot_rating

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "kind": kind,
                "name": name,
                "level": level,
                "resigned": resigned,
                "player_id": player_id,
                "bot": bot,
                "pending": pending,
                "bot_rating": bot_rating,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        kind = check_seat_kind(d.pop("kind"))

        def _parse_name(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        name = _parse_name(d.pop("name"))

        def _parse_level(data: object) -> BotLevel | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                return check_bot_level(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(BotLevel | None, data)

        level = _parse_level(d.pop("level"))

        resigned = d.pop("resigned")

        def _parse_player_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        player_id = _parse_player_id(d.pop("player_id"))

        bot = d.pop("bot")

        pending = d.pop("pending")

        def _parse_bot_rating(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        bot_rating = _parse_bot_rating(d.pop("bot_rating"))

        seat_summary = cls(
            kind=kind,
            name=name,
            level=level,
            resigned=resigned,
            player_id=player_id,
            bot=bot,
            pending=pending,
            bot_rating=bot_rating,
        )

        seat_summary.additional_properties = d
        return seat_summary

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
