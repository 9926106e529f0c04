from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from attrs import define as _attrs_define

from ..models.bot_level import BotLevel, check_bot_level
from ..types import UNSET, Unset

T = TypeVar("T", bound="BotSeat")


@_attrs_define
class BotSeat:
    """A seat that the server's bot plays."""

    kind: Literal["bot"] = "bot"
    level: BotLevel | Unset = UNSET
    """ How well a bot plays. Later releases may add values. """
    name: str | Unset | None = UNSET
    """ Visible text, without control characters. """
    rating: int | Unset | None = UNSET
    """ A bot of this strength. `level` is then ignored. """

    def to_dict(self) -> dict[str, Any]:
        kind = self.kind

        level: str | Unset = UNSET
        if not isinstance(self.level, Unset):
            level = self.level

        name: str | Unset | None
        name = UNSET if isinstance(self.name, Unset) else self.name

        rating: int | Unset | None
        rating = UNSET if isinstance(self.rating, Unset) else self.rating

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "kind": kind,
            }
        )
        if level is not UNSET:
            field_dict["level"] = level
        if name is not UNSET:
            field_dict["name"] = name
        if rating is not UNSET:
            field_dict["rating"] = rating

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        kind = cast(Literal["bot"], d.pop("kind"))
        if kind != "bot":
            raise ValueError(f"kind must match const 'bot', got '{kind}'")

        _level = d.pop("level", UNSET)
        level: BotLevel | Unset
        level = UNSET if isinstance(_level, Unset) else check_bot_level(_level)

        def _parse_name(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        name = _parse_name(d.pop("name", UNSET))

        def _parse_rating(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        rating = _parse_rating(d.pop("rating", UNSET))

        return cls(
            kind=kind,
            level=level,
            name=name,
            rating=rating,
        )
