from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="PlayerSeat")


@_attrs_define
class PlayerSeat:
    """A seat for a person or a remote bot. Its token comes with the answer."""

    kind: Literal["player"] = "player"
    name: str | Unset | None = UNSET
    """ Visible text, without control characters. """

    def to_dict(self) -> dict[str, Any]:
        kind = self.kind

        name: str | Unset | None
        name = UNSET if isinstance(self.name, Unset) else self.name

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "kind": kind,
            }
        )
        if name is not UNSET:
            field_dict["name"] = name

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        kind = cast(Literal["player"], d.pop("kind"))
        if kind != "player":
            raise ValueError(f"kind must match const 'player', got '{kind}'")

        def _parse_name(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        name = _parse_name(d.pop("name", UNSET))

        return cls(
            kind=kind,
            name=name,
        )
