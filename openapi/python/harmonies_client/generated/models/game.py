from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.animal_id import AnimalId, check_animal_id
from ..models.color import Color, check_color
from ..models.game_status import GameStatus, check_game_status

if TYPE_CHECKING:
    from ..models.choose_spirit import ChooseSpirit
    from ..models.end_turn import EndTurn
    from ..models.game_bag import GameBag
    from ..models.game_options import GameOptions
    from ..models.game_result import GameResult
    from ..models.place_cube import PlaceCube
    from ..models.place_token import PlaceToken
    from ..models.seat import Seat
    from ..models.take_card import TakeCard
    from ..models.take_tokens import TakeTokens
    from ..models.turn import Turn


T = TypeVar("T", bound="Game")


@_attrs_define
class Game:
    """A game as the caller may see it. Every change raises `version` by one."""

    id: str
    version: int
    status: GameStatus
    """ After its last move a game is `scoring`, then `finished`. """
    options: GameOptions
    """ What a game was created with. """
    you: int | None
    """ The caller's seat; null for a spectator. """
    turn: Turn | None
    """ Null unless the game is playing. """
    last_round: bool
    """ The game ends after the last seat's turn. """
    spaces: list[list[Color]]
    """ The tokens on each central space. """
    row: list[AnimalId]
    """ The cards on offer. """
    bag: GameBag
    """ Tokens left, by color. """
    deck: int
    """ Animal cards left. """
    seats: list[Seat]
    """ In the order of play, counted from 0. """
    result: GameResult | None
    """ Null unless the game is finished. """
    legal_moves: (
        list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens] | None
    )
    """ Filled on `?legal_moves=true`. """
    rematch: str | None
    """ The id of the follow-up game, if any. """
    created_at: str
    updated_at: str
    expires_at: str
    """ When it is erased, unless it changes. """
    your_turn: bool
    """ Whether the caller may move now. """
    discarded: list[AnimalId]
    """ The cards that a solo player has swapped out. """
    claimable_at: str | None
    """ From when another seat may `claim` the game, if at all. """
    competition_id: str | None
    """ The competition of the game, if any. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.game_result import GameResult
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens
        from ..models.turn import Turn

        id = self.id

        version = self.version

        status: str = self.status

        options = self.options.to_dict()

        you: int | None
        you = self.you

        turn: dict[str, Any] | None
        turn = self.turn.to_dict() if isinstance(self.turn, Turn) else self.turn

        last_round = self.last_round

        spaces = []
        for spaces_item_data in self.spaces:
            spaces_item = []
            for spaces_item_item_data in spaces_item_data:
                spaces_item_item: str = spaces_item_item_data
                spaces_item.append(spaces_item_item)

            spaces.append(spaces_item)

        row = []
        for row_item_data in self.row:
            row_item: str = row_item_data
            row.append(row_item)

        bag = self.bag.to_dict()

        deck = self.deck

        seats = []
        for seats_item_data in self.seats:
            seats_item = seats_item_data.to_dict()
            seats.append(seats_item)

        result: dict[str, Any] | None
        result = self.result.to_dict() if isinstance(self.result, GameResult) else self.result

        legal_moves: list[dict[str, Any]] | None
        if isinstance(self.legal_moves, list):
            legal_moves = []
            for legal_moves_type_0_item_data in self.legal_moves:
                legal_moves_type_0_item: dict[str, Any]
                if isinstance(
                    legal_moves_type_0_item_data,
                    (ChooseSpirit, TakeTokens, TakeCard, PlaceToken, PlaceCube),
                ):
                    legal_moves_type_0_item = legal_moves_type_0_item_data.to_dict()
                else:
                    legal_moves_type_0_item = legal_moves_type_0_item_data.to_dict()

                legal_moves.append(legal_moves_type_0_item)

        else:
            legal_moves = self.legal_moves

        rematch: str | None
        rematch = self.rematch

        created_at = self.created_at

        updated_at = self.updated_at

        expires_at = self.expires_at

        your_turn = self.your_turn

        discarded = []
        for discarded_item_data in self.discarded:
            discarded_item: str = discarded_item_data
            discarded.append(discarded_item)

        claimable_at: str | None
        claimable_at = self.claimable_at

        competition_id: str | None
        competition_id = self.competition_id

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "version": version,
                "status": status,
                "options": options,
                "you": you,
                "turn": turn,
                "last_round": last_round,
                "spaces": spaces,
                "row": row,
                "bag": bag,
                "deck": deck,
                "seats": seats,
                "result": result,
                "legal_moves": legal_moves,
                "rematch": rematch,
                "created_at": created_at,
                "updated_at": updated_at,
                "expires_at": expires_at,
                "your_turn": your_turn,
                "discarded": discarded,
                "claimable_at": claimable_at,
                "competition_id": competition_id,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.end_turn import EndTurn
        from ..models.game_bag import GameBag
        from ..models.game_options import GameOptions
        from ..models.game_result import GameResult
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.seat import Seat
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens
        from ..models.turn import Turn

        d = dict(src_dict)
        id = d.pop("id")

        version = d.pop("version")

        status = check_game_status(d.pop("status"))

        options = GameOptions.from_dict(d.pop("options"))

        def _parse_you(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        you = _parse_you(d.pop("you"))

        def _parse_turn(data: object) -> Turn | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return Turn.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Turn | None, data)

        turn = _parse_turn(d.pop("turn"))

        last_round = d.pop("last_round")

        spaces = []
        _spaces = d.pop("spaces")
        for spaces_item_data in _spaces:
            spaces_item = []
            _spaces_item = spaces_item_data
            for spaces_item_item_data in _spaces_item:
                spaces_item_item = check_color(spaces_item_item_data)

                spaces_item.append(spaces_item_item)

            spaces.append(spaces_item)

        row = []
        _row = d.pop("row")
        for row_item_data in _row:
            row_item = check_animal_id(row_item_data)

            row.append(row_item)

        bag = GameBag.from_dict(d.pop("bag"))

        deck = d.pop("deck")

        seats = []
        _seats = d.pop("seats")
        for seats_item_data in _seats:
            seats_item = Seat.from_dict(seats_item_data)

            seats.append(seats_item)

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

        def _parse_legal_moves(
            data: object,
        ) -> list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                legal_moves_type_0 = []
                _legal_moves_type_0 = data
                for legal_moves_type_0_item_data in _legal_moves_type_0:

                    def _parse_legal_moves_type_0_item(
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

                    legal_moves_type_0_item = _parse_legal_moves_type_0_item(
                        legal_moves_type_0_item_data
                    )

                    legal_moves_type_0.append(legal_moves_type_0_item)

                return legal_moves_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(
                list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens]
                | None,
                data,
            )

        legal_moves = _parse_legal_moves(d.pop("legal_moves"))

        def _parse_rematch(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        rematch = _parse_rematch(d.pop("rematch"))

        created_at = d.pop("created_at")

        updated_at = d.pop("updated_at")

        expires_at = d.pop("expires_at")

        your_turn = d.pop("your_turn")

        discarded = []
        _discarded = d.pop("discarded")
        for discarded_item_data in _discarded:
            discarded_item = check_animal_id(discarded_item_data)

            discarded.append(discarded_item)

        def _parse_claimable_at(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        claimable_at = _parse_claimable_at(d.pop("claimable_at"))

        def _parse_competition_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        competition_id = _parse_competition_id(d.pop("competition_id"))

        game = cls(
            id=id,
            version=version,
            status=status,
            options=options,
            you=you,
            turn=turn,
            last_round=last_round,
            spaces=spaces,
            row=row,
            bag=bag,
            deck=deck,
            seats=seats,
            result=result,
            legal_moves=legal_moves,
            rematch=rematch,
            created_at=created_at,
            updated_at=updated_at,
            expires_at=expires_at,
            your_turn=your_turn,
            discarded=discarded,
            claimable_at=claimable_at,
            competition_id=competition_id,
        )

        game.additional_properties = d
        return game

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
