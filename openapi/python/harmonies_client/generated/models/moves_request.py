from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.choose_spirit import ChooseSpirit
    from ..models.end_turn import EndTurn
    from ..models.place_cube import PlaceCube
    from ..models.place_token import PlaceToken
    from ..models.take_card import TakeCard
    from ..models.take_tokens import TakeTokens


T = TypeVar("T", bound="MovesRequest")


@_attrs_define
class MovesRequest:
    """One move or several, up to the end of the caller's turn."""

    moves: list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens]
    expected_version: int | Unset | None = UNSET
    """ Refuse with `stale_version` unless the game is at this version. """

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

        expected_version: int | Unset | None
        if isinstance(self.expected_version, Unset):
            expected_version = UNSET
        else:
            expected_version = self.expected_version

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "moves": moves,
            }
        )
        if expected_version is not UNSET:
            field_dict["expected_version"] = expected_version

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

        def _parse_expected_version(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        expected_version = _parse_expected_version(d.pop("expected_version", UNSET))

        return cls(
            moves=moves,
            expected_version=expected_version,
        )
