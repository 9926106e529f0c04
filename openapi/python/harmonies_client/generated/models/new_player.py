from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="NewPlayer")


@_attrs_define
class NewPlayer:
    """A name for the seats that the player takes. It need not be unique."""

    name: str
    """ Visible text, without control characters. """
    bot: bool | Unset = False
    """ It is a program. This cannot be changed later. """
    label: str | Unset | None = UNSET
    """ Names the device in the list of tokens. """

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        bot = self.bot

        label: str | Unset | None
        label = UNSET if isinstance(self.label, Unset) else self.label

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
            }
        )
        if bot is not UNSET:
            field_dict["bot"] = bot
        if label is not UNSET:
            field_dict["label"] = label

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        bot = d.pop("bot", UNSET)

        def _parse_label(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        label = _parse_label(d.pop("label", UNSET))

        return cls(
            name=name,
            bot=bot,
            label=label,
        )
