from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..models.side import Side, check_side
from ..types import UNSET, Unset

T = TypeVar("T", bound="MatchRequest")


@_attrs_define
class MatchRequest:
    """The kind of public game to be seated in."""

    players: int | Unset = 2
    side: Side | Unset = UNSET
    """ The side of the board: A has a river, and B islands. """
    spirits: bool | Unset = False
    name: str | Unset | None = UNSET
    """ Visible text, without control characters. """

    def to_dict(self) -> dict[str, Any]:
        players = self.players

        side: str | Unset = UNSET
        if not isinstance(self.side, Unset):
            side = self.side

        spirits = self.spirits

        name: str | Unset | None
        name = UNSET if isinstance(self.name, Unset) else self.name

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if players is not UNSET:
            field_dict["players"] = players
        if side is not UNSET:
            field_dict["side"] = side
        if spirits is not UNSET:
            field_dict["spirits"] = spirits
        if name is not UNSET:
            field_dict["name"] = name

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        players = d.pop("players", UNSET)

        _side = d.pop("side", UNSET)
        side: Side | Unset
        side = UNSET if isinstance(_side, Unset) else check_side(_side)

        spirits = d.pop("spirits", UNSET)

        def _parse_name(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        name = _parse_name(d.pop("name", UNSET))

        return cls(
            players=players,
            side=side,
            spirits=spirits,
            name=name,
        )
