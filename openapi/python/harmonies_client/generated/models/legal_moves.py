from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.choose_spirit import ChooseSpirit
    from ..models.effect import Effect
    from ..models.end_turn import EndTurn
    from ..models.place_cube import PlaceCube
    from ..models.place_token import PlaceToken
    from ..models.take_card import TakeCard
    from ..models.take_tokens import TakeTokens


T = TypeVar("T", bound="LegalMoves")


@_attrs_define
class LegalMoves:
    """What the seat to move may do. `choose_spirit` moves show only to that seat."""

    version: int
    seat: int | None
    """ Null unless the game is playing. """
    moves: list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens]
    effects: list[Effect] | Unset = UNSET
    """ On `?effects=true`, in the order of `moves`. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        version = self.version

        seat: int | None
        seat = self.seat

        moves = []
        for moves_item_data in self.moves:
            moves_item: dict[str, Any]
            if isinstance(
                moves_item_data, (ChooseSpirit, TakeTokens, TakeCard, PlaceToken, PlaceCube)
            ):
                moves_item = moves_item_data.to_dict()
            else:
                moves_item = moves_item_data.to_dict()

            moves.append(moves_item)

        effects: list[dict[str, Any]] | Unset = UNSET
        if not isinstance(self.effects, Unset):
            effects = []
            for effects_item_data in self.effects:
                effects_item = effects_item_data.to_dict()
                effects.append(effects_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "version": version,
                "seat": seat,
                "moves": moves,
            }
        )
        if effects is not UNSET:
            field_dict["effects"] = effects

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.effect import Effect
        from ..models.end_turn import EndTurn
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        d = dict(src_dict)
        version = d.pop("version")

        def _parse_seat(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        seat = _parse_seat(d.pop("seat"))

        moves = []
        _moves = d.pop("moves")
        for moves_item_data in _moves:

            def _parse_moves_item(
                data: object,
            ) -> ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens:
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
                if not isinstance(data, dict):
                    raise TypeError()
                return EndTurn.from_dict(data)

            moves_item = _parse_moves_item(moves_item_data)

            moves.append(moves_item)

        _effects = d.pop("effects", UNSET)
        effects: list[Effect] | Unset = UNSET
        if _effects is not UNSET:
            effects = []
            for effects_item_data in _effects:
                effects_item = Effect.from_dict(effects_item_data)

                effects.append(effects_item)

        legal_moves = cls(
            version=version,
            seat=seat,
            moves=moves,
            effects=effects,
        )

        legal_moves.additional_properties = d
        return legal_moves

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
