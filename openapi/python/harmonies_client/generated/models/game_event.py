from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.event_type import EventType, check_event_type

if TYPE_CHECKING:
    from ..models.choose_spirit import ChooseSpirit
    from ..models.effect import Effect
    from ..models.end_turn import EndTurn
    from ..models.place_cube import PlaceCube
    from ..models.place_token import PlaceToken
    from ..models.revealed import Revealed
    from ..models.take_card import TakeCard
    from ..models.take_tokens import TakeTokens


T = TypeVar("T", bound="GameEvent")


@_attrs_define
class GameEvent:
    """One change to a game. Its version is its place in the log, counted from 1."""

    version: int
    at: str
    type_: EventType
    """ What changed in a game. Later releases may add values. """
    seat: int | None
    """ The seat that it concerns, if any. """
    move: ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens | None
    """ With `moved` and `undone`. """
    revealed: Revealed | None
    """ With `started`, and with a move that ends a turn but not the game. """
    effect: Effect | None
    """ With `moved`, unless release 1.0 stored the event. """
    by_bot: bool
    """ The server's bot moved: in its own seat, or standing in for someone. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.effect import Effect
        from ..models.end_turn import EndTurn
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.revealed import Revealed
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        version = self.version

        at = self.at

        type_: str = self.type_

        seat: int | None
        seat = self.seat

        move: dict[str, Any] | None
        if isinstance(
            self.move, (ChooseSpirit, TakeTokens, TakeCard, PlaceToken, PlaceCube, EndTurn)
        ):
            move = self.move.to_dict()
        else:
            move = self.move

        revealed: dict[str, Any] | None
        revealed = self.revealed.to_dict() if isinstance(self.revealed, Revealed) else self.revealed

        effect: dict[str, Any] | None
        effect = self.effect.to_dict() if isinstance(self.effect, Effect) else self.effect

        by_bot = self.by_bot

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "version": version,
                "at": at,
                "type": type_,
                "seat": seat,
                "move": move,
                "revealed": revealed,
                "effect": effect,
                "by_bot": by_bot,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.effect import Effect
        from ..models.end_turn import EndTurn
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.revealed import Revealed
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        d = dict(src_dict)
        version = d.pop("version")

        at = d.pop("at")

        type_ = check_event_type(d.pop("type"))

        def _parse_seat(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        seat = _parse_seat(d.pop("seat"))

        def _parse_move(
            data: object,
        ) -> ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return ChooseSpirit.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return TakeTokens.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return TakeCard.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return PlaceToken.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return PlaceCube.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return EndTurn.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(
                ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens | None, data
            )

        move = _parse_move(d.pop("move"))

        def _parse_revealed(data: object) -> Revealed | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return Revealed.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Revealed | None, data)

        revealed = _parse_revealed(d.pop("revealed"))

        def _parse_effect(data: object) -> Effect | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return Effect.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Effect | None, data)

        effect = _parse_effect(d.pop("effect"))

        by_bot = d.pop("by_bot")

        game_event = cls(
            version=version,
            at=at,
            type_=type_,
            seat=seat,
            move=move,
            revealed=revealed,
            effect=effect,
            by_bot=by_bot,
        )

        game_event.additional_properties = d
        return game_event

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
