from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ..models.bot_level import BotLevel, check_bot_level
from ..types import UNSET, Unset

T = TypeVar("T", bound="NewHint")


@_attrs_define
class NewHint:
    """Which bot to ask."""

    level: BotLevel | Unset = UNSET
    """ How well a bot plays. Later releases may add values. """

    def to_dict(self) -> dict[str, Any]:
        level: str | Unset = UNSET
        if not isinstance(self.level, Unset):
            level = self.level

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if level is not UNSET:
            field_dict["level"] = level

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        _level = d.pop("level", UNSET)
        level: BotLevel | Unset
        level = UNSET if isinstance(_level, Unset) else check_bot_level(_level)

        return cls(
            level=level,
        )
