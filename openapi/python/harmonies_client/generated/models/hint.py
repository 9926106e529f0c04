from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.bot_level import BotLevel, check_bot_level
from ..models.hint_status import HintStatus, check_hint_status

if TYPE_CHECKING:
    from ..models.candidate import Candidate
    from ..models.choose_spirit import ChooseSpirit
    from ..models.end_turn import EndTurn
    from ..models.place_cube import PlaceCube
    from ..models.place_token import PlaceToken
    from ..models.take_card import TakeCard
    from ..models.take_tokens import TakeTokens
    from ..models.turn_reason import TurnReason


T = TypeVar("T", bound="Hint")


@_attrs_define
class Hint:
    """The rest of the turn as the bot would play it from `version`. Empty while pending."""

    id: str
    status: HintStatus
    """ Whether the bot has answered. """
    version: int
    level: BotLevel
    """ How well a bot plays. Later releases may add values. """
    moves: list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens]
    candidates: list[Candidate]
    """ Up to five different turns. The first is `moves`. """
    reasons: list[TurnReason]
    """ Up to three things that `moves` achieves, the weightiest first. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        id = self.id

        status: str = self.status

        version = self.version

        level: str = self.level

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

        candidates = []
        for candidates_item_data in self.candidates:
            candidates_item = candidates_item_data.to_dict()
            candidates.append(candidates_item)

        reasons = []
        for reasons_item_data in self.reasons:
            reasons_item = reasons_item_data.to_dict()
            reasons.append(reasons_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "status": status,
                "version": version,
                "level": level,
                "moves": moves,
                "candidates": candidates,
                "reasons": reasons,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.candidate import Candidate
        from ..models.choose_spirit import ChooseSpirit
        from ..models.end_turn import EndTurn
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens
        from ..models.turn_reason import TurnReason

        d = dict(src_dict)
        id = d.pop("id")

        status = check_hint_status(d.pop("status"))

        version = d.pop("version")

        level = check_bot_level(d.pop("level"))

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

        candidates = []
        _candidates = d.pop("candidates")
        for candidates_item_data in _candidates:
            candidates_item = Candidate.from_dict(candidates_item_data)

            candidates.append(candidates_item)

        reasons = []
        _reasons = d.pop("reasons")
        for reasons_item_data in _reasons:
            reasons_item = TurnReason.from_dict(reasons_item_data)

            reasons.append(reasons_item)

        hint = cls(
            id=id,
            status=status,
            version=version,
            level=level,
            moves=moves,
            candidates=candidates,
            reasons=reasons,
        )

        hint.additional_properties = d
        return hint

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
