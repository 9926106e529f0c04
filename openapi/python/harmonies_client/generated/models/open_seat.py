from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="OpenSeat")


@_attrs_define
class OpenSeat:
    """A seat that waits for someone to join."""

    kind: Literal["open"] = "open"
    player_id: str | Unset | None = UNSET
    """ A challenge: only this player can join. It needs a player token. The id of a built-in bot seats that bot.
    """

    def to_dict(self) -> dict[str, Any]:
        kind = self.kind

        player_id: str | Unset | None
        player_id = UNSET if isinstance(self.player_id, Unset) else self.player_id

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "kind": kind,
            }
        )
        if player_id is not UNSET:
            field_dict["player_id"] = player_id

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        kind = cast(Literal["open"], d.pop("kind"))
        if kind != "open":
            raise ValueError(f"kind must match const 'open', got '{kind}'")

        def _parse_player_id(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        player_id = _parse_player_id(d.pop("player_id", UNSET))

        return cls(
            kind=kind,
            player_id=player_id,
        )
