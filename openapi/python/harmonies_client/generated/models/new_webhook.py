from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="NewWebhook")


@_attrs_define
class NewWebhook:
    """Where to post the player's events."""

    url: str
    """ Its origin must be one that the operator allows. """
    context: str | Unset | None = UNSET
    """ The app's own string, such as a device's push token. Each post has it. """

    def to_dict(self) -> dict[str, Any]:
        url = self.url

        context: str | Unset | None
        context = UNSET if isinstance(self.context, Unset) else self.context

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "url": url,
            }
        )
        if context is not UNSET:
            field_dict["context"] = context

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        url = d.pop("url")

        def _parse_context(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        context = _parse_context(d.pop("context", UNSET))

        return cls(
            url=url,
            context=context,
        )
