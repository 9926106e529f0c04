from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..models.opponents import Opponents, check_opponents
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
    turn_seconds: int | Unset | None = UNSET
    """ The clock for each turn of a person; null for none. """
    rated: bool | Unset = False
    """ It needs a player token and a clock. """
    opponents: Opponents | Unset = UNSET
    """ Whom to meet. `bots` are programs, never the built-in levels. """

    def to_dict(self) -> dict[str, Any]:
        players = self.players

        side: str | Unset = UNSET
        if not isinstance(self.side, Unset):
            side = self.side

        spirits = self.spirits

        name: str | Unset | None
        name = UNSET if isinstance(self.name, Unset) else self.name

        turn_seconds: int | Unset | None
        turn_seconds = UNSET if isinstance(self.turn_seconds, Unset) else self.turn_seconds

        rated = self.rated

        opponents: str | Unset = UNSET
        if not isinstance(self.opponents, Unset):
            opponents = self.opponents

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
        if turn_seconds is not UNSET:
            field_dict["turn_seconds"] = turn_seconds
        if rated is not UNSET:
            field_dict["rated"] = rated
        if opponents is not UNSET:
            field_dict["opponents"] = opponents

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

        def _parse_turn_seconds(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        turn_seconds = _parse_turn_seconds(d.pop("turn_seconds", UNSET))

        rated = d.pop("rated", UNSET)

        _opponents = d.pop("opponents", UNSET)
        opponents: Opponents | Unset
        opponents = UNSET if isinstance(_opponents, Unset) else check_opponents(_opponents)

        return cls(
            players=players,
            side=side,
            spirits=spirits,
            name=name,
            turn_seconds=turn_seconds,
            rated=rated,
            opponents=opponents,
        )
