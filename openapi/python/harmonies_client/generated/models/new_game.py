from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from attrs import define as _attrs_define

from ..models.mountain_scoring import MountainScoring, check_mountain_scoring
from ..models.on_timeout import OnTimeout, check_on_timeout
from ..models.origin import Origin, check_origin
from ..models.side import Side, check_side
from ..models.visibility import Visibility, check_visibility
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.bot_seat import BotSeat
    from ..models.choose_spirit import ChooseSpirit
    from ..models.deal import Deal
    from ..models.end_turn import EndTurn
    from ..models.ignored_result import IgnoredResult
    from ..models.open_seat import OpenSeat
    from ..models.place_cube import PlaceCube
    from ..models.place_token import PlaceToken
    from ..models.player_seat import PlayerSeat
    from ..models.resignation import Resignation
    from ..models.take_card import TakeCard
    from ..models.take_tokens import TakeTokens


T = TypeVar("T", bound="NewGame")


@_attrs_define
class NewGame:
    """A game to create. One seat makes it the solo game."""

    seats: list[BotSeat | OpenSeat | PlayerSeat]
    """ In the order of play. """
    side: Side | Unset = UNSET
    """ The side of the board: A has a river, and B islands. """
    spirits: bool | Unset = False
    """ Whether each seat starts by choosing a spirit card. """
    mountain_scoring: MountainScoring | Unset = UNSET
    """ Mountains score 1, 3 and 7 by height (`standard`), or 1, 2 and 3. """
    visibility: Visibility | Unset = UNSET
    """ Who may find, watch and join a game. """
    seed: int | Unset | None = UNSET
    """ Fixes the deal, the same in every release. Not together with `deal`. A player can find a small seed from the
    opening, and then knows all that is to come. """
    deal: Deal | Unset | None = UNSET
    """ Fixes the deal. It must hold exactly the game's tokens and cards. """
    moves: list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens] | Unset = (
        UNSET
    )
    """ The game starts after these. Needs `seed` or `deal`. """
    resignations: list[Resignation] | Unset = UNSET
    """ From a record. Those that come after the last of `moves` are left out. """
    turn_seconds: int | Unset | None = UNSET
    """ The clock for each turn of a person; null for none. """
    on_timeout: OnTimeout | Unset = UNSET
    """ When a clock runs out, a bot ends the turn or the seat resigns. """
    hints: bool | Unset = False
    """ Whether seats may ask the bot. """
    format_: Literal[1] | Unset = 1
    """ A record's format. """
    result: IgnoredResult | Unset | None = UNSET
    """ A record's result. It is ignored, so any object will do. """
    max_timeouts: int | Unset | None = UNSET
    """ With `bot_turn`, a seat resigns at this many timeouts. """
    id: str | Unset | None = UNSET
    """ A listed record's id, which is ignored. """
    rated: bool | Unset = False
    """ It changes ratings. That needs a player token, one `player` seat among 2 to 4, a clock, standard mountains,
    and no seed, deal, moves or hints. `max_timeouts` is then 2 by default. """
    practice: bool | Unset = False
    """ The game goes in its players' history, and in no statistics. """
    origin: Origin | Unset | None = UNSET
    """ A listed record's, which is ignored. """

    def to_dict(self) -> dict[str, Any]:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.deal import Deal
        from ..models.ignored_result import IgnoredResult
        from ..models.open_seat import OpenSeat
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.player_seat import PlayerSeat
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        seats = []
        for seats_item_data in self.seats:
            seats_item: dict[str, Any]
            if isinstance(seats_item_data, (PlayerSeat, OpenSeat)):
                seats_item = seats_item_data.to_dict()
            else:
                seats_item = seats_item_data.to_dict()

            seats.append(seats_item)

        side: str | Unset = UNSET
        if not isinstance(self.side, Unset):
            side = self.side

        spirits = self.spirits

        mountain_scoring: str | Unset = UNSET
        if not isinstance(self.mountain_scoring, Unset):
            mountain_scoring = self.mountain_scoring

        visibility: str | Unset = UNSET
        if not isinstance(self.visibility, Unset):
            visibility = self.visibility

        seed: int | Unset | None
        seed = UNSET if isinstance(self.seed, Unset) else self.seed

        deal: dict[str, Any] | Unset | None
        if isinstance(self.deal, Unset):
            deal = UNSET
        elif isinstance(self.deal, Deal):
            deal = self.deal.to_dict()
        else:
            deal = self.deal

        moves: list[dict[str, Any]] | Unset = UNSET
        if not isinstance(self.moves, Unset):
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

        resignations: list[dict[str, Any]] | Unset = UNSET
        if not isinstance(self.resignations, Unset):
            resignations = []
            for resignations_item_data in self.resignations:
                resignations_item = resignations_item_data.to_dict()
                resignations.append(resignations_item)

        turn_seconds: int | Unset | None
        turn_seconds = UNSET if isinstance(self.turn_seconds, Unset) else self.turn_seconds

        on_timeout: str | Unset = UNSET
        if not isinstance(self.on_timeout, Unset):
            on_timeout = self.on_timeout

        hints = self.hints

        format_ = self.format_

        result: dict[str, Any] | Unset | None
        if isinstance(self.result, Unset):
            result = UNSET
        elif isinstance(self.result, IgnoredResult):
            result = self.result.to_dict()
        else:
            result = self.result

        max_timeouts: int | Unset | None
        max_timeouts = UNSET if isinstance(self.max_timeouts, Unset) else self.max_timeouts

        id: str | Unset | None
        id = UNSET if isinstance(self.id, Unset) else self.id

        rated = self.rated

        practice = self.practice

        origin: str | Unset | None
        if isinstance(self.origin, Unset):
            origin = UNSET
        elif isinstance(self.origin, str):
            origin = self.origin
        else:
            origin = self.origin

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "seats": seats,
            }
        )
        if side is not UNSET:
            field_dict["side"] = side
        if spirits is not UNSET:
            field_dict["spirits"] = spirits
        if mountain_scoring is not UNSET:
            field_dict["mountain_scoring"] = mountain_scoring
        if visibility is not UNSET:
            field_dict["visibility"] = visibility
        if seed is not UNSET:
            field_dict["seed"] = seed
        if deal is not UNSET:
            field_dict["deal"] = deal
        if moves is not UNSET:
            field_dict["moves"] = moves
        if resignations is not UNSET:
            field_dict["resignations"] = resignations
        if turn_seconds is not UNSET:
            field_dict["turn_seconds"] = turn_seconds
        if on_timeout is not UNSET:
            field_dict["on_timeout"] = on_timeout
        if hints is not UNSET:
            field_dict["hints"] = hints
        if format_ is not UNSET:
            field_dict["format"] = format_
        if result is not UNSET:
            field_dict["result"] = result
        if max_timeouts is not UNSET:
            field_dict["max_timeouts"] = max_timeouts
        if id is not UNSET:
            field_dict["id"] = id
        if rated is not UNSET:
            field_dict["rated"] = rated
        if practice is not UNSET:
            field_dict["practice"] = practice
        if origin is not UNSET:
            field_dict["origin"] = origin

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.bot_seat import BotSeat
        from ..models.choose_spirit import ChooseSpirit
        from ..models.deal import Deal
        from ..models.end_turn import EndTurn
        from ..models.ignored_result import IgnoredResult
        from ..models.open_seat import OpenSeat
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.player_seat import PlayerSeat
        from ..models.resignation import Resignation
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        d = dict(src_dict)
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

        _side = d.pop("side", UNSET)
        side: Side | Unset
        side = UNSET if isinstance(_side, Unset) else check_side(_side)

        spirits = d.pop("spirits", UNSET)

        _mountain_scoring = d.pop("mountain_scoring", UNSET)
        mountain_scoring: MountainScoring | Unset
        if isinstance(_mountain_scoring, Unset):
            mountain_scoring = UNSET
        else:
            mountain_scoring = check_mountain_scoring(_mountain_scoring)

        _visibility = d.pop("visibility", UNSET)
        visibility: Visibility | Unset
        visibility = UNSET if isinstance(_visibility, Unset) else check_visibility(_visibility)

        def _parse_seed(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        seed = _parse_seed(d.pop("seed", UNSET))

        def _parse_deal(data: object) -> Deal | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return Deal.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Deal | Unset | None, data)

        deal = _parse_deal(d.pop("deal", UNSET))

        _moves = d.pop("moves", UNSET)
        moves: (
            list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens] | Unset
        ) = UNSET
        if _moves is not UNSET:
            moves = []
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

        _resignations = d.pop("resignations", UNSET)
        resignations: list[Resignation] | Unset = UNSET
        if _resignations is not UNSET:
            resignations = []
            for resignations_item_data in _resignations:
                resignations_item = Resignation.from_dict(resignations_item_data)

                resignations.append(resignations_item)

        def _parse_turn_seconds(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        turn_seconds = _parse_turn_seconds(d.pop("turn_seconds", UNSET))

        _on_timeout = d.pop("on_timeout", UNSET)
        on_timeout: OnTimeout | Unset
        on_timeout = UNSET if isinstance(_on_timeout, Unset) else check_on_timeout(_on_timeout)

        hints = d.pop("hints", UNSET)

        format_ = cast(Literal[1] | Unset, d.pop("format", UNSET))
        if format_ != 1 and not isinstance(format_, Unset):
            raise ValueError(f"format must match const 1, got '{format_}'")

        def _parse_result(data: object) -> IgnoredResult | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return IgnoredResult.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(IgnoredResult | Unset | None, data)

        result = _parse_result(d.pop("result", UNSET))

        def _parse_max_timeouts(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        max_timeouts = _parse_max_timeouts(d.pop("max_timeouts", UNSET))

        def _parse_id(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        id = _parse_id(d.pop("id", UNSET))

        rated = d.pop("rated", UNSET)

        practice = d.pop("practice", UNSET)

        def _parse_origin(data: object) -> Origin | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                return check_origin(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Origin | Unset | None, data)

        origin = _parse_origin(d.pop("origin", UNSET))

        return cls(
            seats=seats,
            side=side,
            spirits=spirits,
            mountain_scoring=mountain_scoring,
            visibility=visibility,
            seed=seed,
            deal=deal,
            moves=moves,
            resignations=resignations,
            turn_seconds=turn_seconds,
            on_timeout=on_timeout,
            hints=hints,
            format_=format_,
            result=result,
            max_timeouts=max_timeouts,
            id=id,
            rated=rated,
            practice=practice,
            origin=origin,
        )
