from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.game_status import GameStatus, check_game_status

if TYPE_CHECKING:
    from ..models.game_options import GameOptions
    from ..models.seat_summary import SeatSummary


T = TypeVar("T", bound="GameSummary")


@_attrs_define
class GameSummary:
    """A game in a list."""

    id: str
    version: int
    status: GameStatus
    """ After its last move a game is `scoring`, then `finished`. """
    options: GameOptions
    """ What a game was created with. """
    you: int | None
    """ The caller's seat; null for a spectator. """
    seat_to_move: int | None
    deadline: str | None
    """ When the turn's clock runs out, if any. """
    seats: list[SeatSummary]
    created_at: str
    updated_at: str
    expires_at: str
    your_turn: bool
    """ Whether the caller may move now. """
    turn_number: int | None
    """ Null unless the game is playing. """
    totals: list[int]
    """ Each seat's score as it stands. """
    winners: list[int] | None
    """ Null unless it is finished. """
    rematch: str | None
    """ The id of the follow-up game, if any. """
    competition_id: str | None
    """ The competition of the game, if any. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        version = self.version

        status: str = self.status

        options = self.options.to_dict()

        you: int | None
        you = self.you

        seat_to_move: int | None
        seat_to_move = self.seat_to_move

        deadline: str | None
        deadline = self.deadline

        seats = []
        for seats_item_data in self.seats:
            seats_item = seats_item_data.to_dict()
            seats.append(seats_item)

        created_at = self.created_at

        updated_at = self.updated_at

        expires_at = self.expires_at

        your_turn = self.your_turn

        turn_number: int | None
        turn_number = self.turn_number

        totals = self.totals

        winners: list[int] | None
        winners = self.winners if isinstance(self.winners, list) else self.winners

        rematch: str | None
        rematch = self.rematch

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
                "seat_to_move": seat_to_move,
                "deadline": deadline,
                "seats": seats,
                "created_at": created_at,
                "updated_at": updated_at,
                "expires_at": expires_at,
                "your_turn": your_turn,
                "turn_number": turn_number,
                "totals": totals,
                "winners": winners,
                "rematch": rematch,
                "competition_id": competition_id,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.game_options import GameOptions
        from ..models.seat_summary import SeatSummary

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

        def _parse_seat_to_move(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        seat_to_move = _parse_seat_to_move(d.pop("seat_to_move"))

        def _parse_deadline(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        deadline = _parse_deadline(d.pop("deadline"))

        seats = []
        _seats = d.pop("seats")
        for seats_item_data in _seats:
            seats_item = SeatSummary.from_dict(seats_item_data)

            seats.append(seats_item)

        created_at = d.pop("created_at")

        updated_at = d.pop("updated_at")

        expires_at = d.pop("expires_at")

        your_turn = d.pop("your_turn")

        def _parse_turn_number(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        turn_number = _parse_turn_number(d.pop("turn_number"))

        totals = cast(list[int], d.pop("totals"))

        def _parse_winners(data: object) -> list[int] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                return cast(list[int], data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[int] | None, data)

        winners = _parse_winners(d.pop("winners"))

        def _parse_rematch(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        rematch = _parse_rematch(d.pop("rematch"))

        def _parse_competition_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        competition_id = _parse_competition_id(d.pop("competition_id"))

        game_summary = cls(
            id=id,
            version=version,
            status=status,
            options=options,
            you=you,
            seat_to_move=seat_to_move,
            deadline=deadline,
            seats=seats,
            created_at=created_at,
            updated_at=updated_at,
            expires_at=expires_at,
            your_turn=your_turn,
            turn_number=turn_number,
            totals=totals,
            winners=winners,
            rematch=rematch,
            competition_id=competition_id,
        )

        game_summary.additional_properties = d
        return game_summary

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
