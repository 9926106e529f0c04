from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.mountain_scoring import MountainScoring, check_mountain_scoring
from ..models.on_timeout import OnTimeout, check_on_timeout
from ..models.origin import Origin, check_origin
from ..models.side import Side, check_side
from ..models.visibility import Visibility, check_visibility

T = TypeVar("T", bound="GameOptions")


@_attrs_define
class GameOptions:
    """What a game was created with."""

    side: Side
    """ The side of the board: A has a river, and B islands. """
    spirits: bool
    mountain_scoring: MountainScoring
    """ Mountains score 1, 3 and 7 by height (`standard`), or 1, 2 and 3. """
    visibility: Visibility
    """ Who may find, watch and join a game. """
    turn_seconds: int | None
    """ The clock for each turn of a person; null for none. """
    on_timeout: OnTimeout
    """ When a clock runs out, a bot ends the turn or the seat resigns. """
    hints: bool
    """ Whether seats may ask the bot. """
    fixed_deal: bool
    """ The host chose the deal, and so may know what is coming. """
    max_timeouts: int | None
    """ With `bot_turn`, a seat resigns at this many timeouts. """
    rated: bool
    """ Whether its result changes ratings. """
    origin: Origin
    """ `fixed_deal` if the creator chose the deal, and `imported` if the game came with moves. Later releases may
    add values. """
    practice: bool
    """ It is in no statistics: by request, or unless `origin` is `played`. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        side: str = self.side

        spirits = self.spirits

        mountain_scoring: str = self.mountain_scoring

        visibility: str = self.visibility

        turn_seconds: int | None
        turn_seconds = self.turn_seconds

        on_timeout: str = self.on_timeout

        hints = self.hints

        fixed_deal = self.fixed_deal

        max_timeouts: int | None
        max_timeouts = self.max_timeouts

        rated = self.rated

        origin: str = self.origin

        practice = self.practice

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "side": side,
                "spirits": spirits,
                "mountain_scoring": mountain_scoring,
                "visibility": visibility,
                "turn_seconds": turn_seconds,
                "on_timeout": on_timeout,
                "hints": hints,
                "fixed_deal": fixed_deal,
                "max_timeouts": max_timeouts,
                "rated": rated,
                "origin": origin,
                "practice": practice,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        side = check_side(d.pop("side"))

        spirits = d.pop("spirits")

        mountain_scoring = check_mountain_scoring(d.pop("mountain_scoring"))

        visibility = check_visibility(d.pop("visibility"))

        def _parse_turn_seconds(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        turn_seconds = _parse_turn_seconds(d.pop("turn_seconds"))

        on_timeout = check_on_timeout(d.pop("on_timeout"))

        hints = d.pop("hints")

        fixed_deal = d.pop("fixed_deal")

        def _parse_max_timeouts(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        max_timeouts = _parse_max_timeouts(d.pop("max_timeouts"))

        rated = d.pop("rated")

        origin = check_origin(d.pop("origin"))

        practice = d.pop("practice")

        game_options = cls(
            side=side,
            spirits=spirits,
            mountain_scoring=mountain_scoring,
            visibility=visibility,
            turn_seconds=turn_seconds,
            on_timeout=on_timeout,
            hints=hints,
            fixed_deal=fixed_deal,
            max_timeouts=max_timeouts,
            rated=rated,
            origin=origin,
            practice=practice,
        )

        game_options.additional_properties = d
        return game_options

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
