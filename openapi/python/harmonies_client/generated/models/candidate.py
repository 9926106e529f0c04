from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.choose_spirit import ChooseSpirit
    from ..models.end_turn import EndTurn
    from ..models.place_cube import PlaceCube
    from ..models.place_token import PlaceToken
    from ..models.take_card import TakeCard
    from ..models.take_tokens import TakeTokens


T = TypeVar("T", bound="Candidate")


@_attrs_define
class Candidate:
    """A way to finish the turn, and what the bot then expects for the seat."""

    moves: list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens]
    expected_score: float
    """ Its total at the end of the game. """
    win_probability: float | None
    """ Null in solo. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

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

        expected_score = self.expected_score

        win_probability: float | None
        win_probability = self.win_probability

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "moves": moves,
                "expected_score": expected_score,
                "win_probability": win_probability,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.end_turn import EndTurn
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        d = dict(src_dict)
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

        expected_score = d.pop("expected_score")

        def _parse_win_probability(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        win_probability = _parse_win_probability(d.pop("win_probability"))

        candidate = cls(
            moves=moves,
            expected_score=expected_score,
            win_probability=win_probability,
        )

        candidate.additional_properties = d
        return candidate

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
