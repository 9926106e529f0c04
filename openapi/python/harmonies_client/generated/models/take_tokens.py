from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from attrs import define as _attrs_define

from ..._comparable import Comparable

T = TypeVar("T", bound="TakeTokens")


@_attrs_define(eq=False)
class TakeTokens(Comparable):
    """Take the three tokens of a central space into the hand. Exactly once a turn."""

    space: int
    type_: Literal["take_tokens"] = "take_tokens"

    def to_dict(self) -> dict[str, Any]:
        type_ = self.type_

        space = self.space

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "type": type_,
                "space": space,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        type_ = cast(Literal["take_tokens"], d.pop("type"))
        if type_ != "take_tokens":
            raise ValueError(f"type must match const 'take_tokens', got '{type_}'")

        space = d.pop("space")

        return cls(
            type_=type_,
            space=space,
        )
