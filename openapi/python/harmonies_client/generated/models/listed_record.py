from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.mountain_scoring import MountainScoring, check_mountain_scoring
from ..models.origin import Origin, check_origin
from ..models.side import Side, check_side

if TYPE_CHECKING:
    from ..models.bot_seat import BotSeat
    from ..models.choose_spirit import ChooseSpirit
    from ..models.deal import Deal
    from ..models.end_turn import EndTurn
    from ..models.game_result import GameResult
    from ..models.open_seat import OpenSeat
    from ..models.place_cube import PlaceCube
    from ..models.place_token import PlaceToken
    from ..models.player_seat import PlayerSeat
    from ..models.resignation import Resignation
    from ..models.take_card import TakeCard
    from ..models.take_tokens import TakeTokens


T = TypeVar("T", bound="ListedRecord")


@_attrs_define
class ListedRecord:
    """A public game's record, with the game's id. It is a valid body for creating a game."""

    seats: list[BotSeat | OpenSeat | PlayerSeat]
    side: Side
    """ The side of the board: A has a river, and B islands. """
    spirits: bool
    mountain_scoring: MountainScoring
    """ Mountains score 1, 3 and 7 by height (`standard`), or 1, 2 and 3. """
    deal: Deal
    """ Every token and card, in the order in which they are drawn. """
    moves: list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens]
    resignations: list[Resignation]
    result: GameResult | None
    id: str
    origin: Origin
    """ `fixed_deal` if the creator chose the deal, and `imported` if the game came with moves. Later releases may
    add values. """
    format_: Literal[1] = 1
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.game_result import GameResult
        from ..models.open_seat import OpenSeat
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.player_seat import PlayerSeat
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        format_ = self.format_

        seats = []
        for seats_item_data in self.seats:
            seats_item: dict[str, Any]
            if isinstance(seats_item_data, (PlayerSeat, OpenSeat)):
                seats_item = seats_item_data.to_dict()
            else:
                seats_item = seats_item_data.to_dict()

            seats.append(seats_item)

        side: str = self.side

        spirits = self.spirits

        mountain_scoring: str = self.mountain_scoring

        deal = self.deal.to_dict()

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

        resignations = []
        for resignations_item_data in self.resignations:
            resignations_item = resignations_item_data.to_dict()
            resignations.append(resignations_item)

        result: dict[str, Any] | None
        result = self.result.to_dict() if isinstance(self.result, GameResult) else self.result

        id = self.id

        origin: str = self.origin

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "format": format_,
                "seats": seats,
                "side": side,
                "spirits": spirits,
                "mountain_scoring": mountain_scoring,
                "deal": deal,
                "moves": moves,
                "resignations": resignations,
                "result": result,
                "id": id,
                "origin": origin,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.bot_seat import BotSeat
        from ..models.choose_spirit import ChooseSpirit
        from ..models.deal import Deal
        from ..models.end_turn import EndTurn
        from ..models.game_result import GameResult
        from ..models.open_seat import OpenSeat
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.player_seat import PlayerSeat
        from ..models.resignation import Resignation
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        d = dict(src_dict)
        format_ = cast(Literal[1], d.pop("format"))
        if format_ != 1:
            raise ValueError(f"format must match const 1, got '{format_}'")

        seats = []
        _seats = d.pop("seats")
        for seats_item_data in _seats:

            def _parse_seats_item(data: object) -> BotSeat | OpenSeat | PlayerSeat:
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return PlayerSeat.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return OpenSeat.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                if not isinstance(data, dict):
                    raise TypeError()
                return BotSeat.from_dict(data)

            seats_item = _parse_seats_item(seats_item_data)

            seats.append(seats_item)

        side = check_side(d.pop("side"))

        spirits = d.pop("spirits")

        mountain_scoring = check_mountain_scoring(d.pop("mountain_scoring"))

        deal = Deal.from_dict(d.pop("deal"))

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

        resignations = []
        _resignations = d.pop("resignations")
        for resignations_item_data in _resignations:
            resignations_item = Resignation.from_dict(resignations_item_data)

            resignations.append(resignations_item)

        def _parse_result(data: object) -> GameResult | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return GameResult.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(GameResult | None, data)

        result = _parse_result(d.pop("result"))

        id = d.pop("id")

        origin = check_origin(d.pop("origin"))

        listed_record = cls(
            format_=format_,
            seats=seats,
            side=side,
            spirits=spirits,
            mountain_scoring=mountain_scoring,
            deal=deal,
            moves=moves,
            resignations=resignations,
            result=result,
            id=id,
            origin=origin,
        )

        listed_record.additional_properties = d
        return listed_record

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
