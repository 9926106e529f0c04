from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.bot_level import BotLevel, check_bot_level

T = TypeVar("T", bound="HistorySeat")


@_attrs_define
class HistorySeat:
    """How a seat did. One whose player has been deleted has no name and no `player_id`."""

    name: str | None
    player_id: str | None
    bot: bool
    """ A built-in bot, or a player that is a program. """
    total: int
    rank: int
    rating_change: float | None
    """ Null unless the game was rated. """
    counted: bool
    """ The result is in the player's statistics. It is not for practice or an annulled game, if some person never
    moved, or if the seat took a hint. """
    level: BotLevel | None
    """ A built-in bot's; else null. """
    bot_rating: int | None
    """ That bot's rating; else null. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        name: str | None
        name = self.name

        player_id: str | None
        player_id = self.player_id

        bot = self.bot

        total = self.total

        rank = self.rank

        rating_change: float | None
        rating_change = self.rating_change

        counted = self.counted

        level: str | None
        level = self.level if isinstance(self.level, str) else self.level

        bot_rating: int | None
        bot_rating = self.bot_rating

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "name": name,
                "player_id": player_id,
                "bot": bot,
                "total": total,
                "rank": rank,
                "rating_change": rating_change,
                "counted": counted,
                "level": level,
                "bot_rating": bot_rating,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_name(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        name = _parse_name(d.pop("name"))

        def _parse_player_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        player_id = _parse_player_id(d.pop("player_id"))

        bot = d.pop("bot")

        total = d.pop("total")

        rank = d.pop("rank")

        def _parse_rating_change(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        rating_change = _parse_rating_change(d.pop("rating_change"))

        counted = d.pop("counted")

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

        def _parse_bot_rating(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        bot_rating = _parse_bot_rating(d.pop("bot_rating"))

        history_seat = cls(
            name=name,
            player_id=player_id,
            bot=bot,
            total=total,
            rank=rank,
            rating_change=rating_change,
            counted=counted,
            level=level,
            bot_rating=bot_rating,
        )

        history_seat.additional_properties = d
        return history_seat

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
