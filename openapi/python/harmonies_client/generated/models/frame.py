from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.choose_spirit import ChooseSpirit
    from ..models.effect import Effect
    from ..models.end_turn import EndTurn
    from ..models.game import Game
    from ..models.place_cube import PlaceCube
    from ..models.place_token import PlaceToken
    from ..models.take_card import TakeCard
    from ..models.take_tokens import TakeTokens


T = TypeVar("T", bound="Frame")


@_attrs_define
class Frame:
    """A move, and the game as it stood from then until the next one. Frame 0 has no move."""

    number: int
    seat: int | None
    move: ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens | None
    by_bot: bool
    """ The server's bot moved: in its own seat, or standing in for someone. """
    effect: Effect | None
    game: Game
    """ A game as the caller may see it. Every change raises `version` by one. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.effect import Effect
        from ..models.end_turn import EndTurn
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        number = self.number

        seat: int | None
        seat = self.seat

        move: dict[str, Any] | None
        if isinstance(
            self.move, (ChooseSpirit, TakeTokens, TakeCard, PlaceToken, PlaceCube, EndTurn)
        ):
            move = self.move.to_dict()
        else:
            move = self.move

        by_bot = self.by_bot

        effect: dict[str, Any] | None
        effect = self.effect.to_dict() if isinstance(self.effect, Effect) else self.effect

        game = self.game.to_dict()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "number": number,
                "seat": seat,
                "move": move,
                "by_bot": by_bot,
                "effect": effect,
                "game": game,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.effect import Effect
        from ..models.end_turn import EndTurn
        from ..models.game import Game
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        d = dict(src_dict)
        number = d.pop("number")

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

        by_bot = d.pop("by_bot")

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

        game = Game.from_dict(d.pop("game"))

        frame = cls(
            number=number,
            seat=seat,
            move=move,
            by_bot=by_bot,
            effect=effect,
            game=game,
        )

        frame.additional_properties = d
        return frame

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
