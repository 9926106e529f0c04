from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.end_reason import EndReason, check_end_reason

if TYPE_CHECKING:
    from ..models.game_options import GameOptions
    from ..models.history_seat import HistorySeat


T = TypeVar("T", bound="HistoryGame")


@_attrs_define
class HistoryGame:
    """A finished game. Its `record` has the moves."""

    id: str
    finished_at: str
    options: GameOptions
    """ What a game was created with. """
    reason: EndReason
    """ Why a game ended. Later releases may add values. """
    suns: int | None
    """ The solo game's rating; else null. """
    seats: list[HistorySeat]
    annulled: bool
    """ A moderator has taken it out of ratings and statistics. """
    competition_id: str | None
    """ The competition of the game, if any. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        finished_at = self.finished_at

        options = self.options.to_dict()

        reason: str = self.reason

        suns: int | None
        suns = self.suns

        seats = []
        for seats_item_data in self.seats:
            seats_item = seats_item_data.to_dict()
            seats.append(seats_item)

        annulled = self.annulled

        competition_id: str | None
        competition_id = self.competition_id

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "finished_at": finished_at,
                "options": options,
                "reason": reason,
                "suns": suns,
                "seats": seats,
                "annulled": annulled,
                "competition_id": competition_id,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.game_options import GameOptions
        from ..models.history_seat import HistorySeat

        d = dict(src_dict)
        id = d.pop("id")

        finished_at = d.pop("finished_at")

        options = GameOptions.from_dict(d.pop("options"))

        reason = check_end_reason(d.pop("reason"))

        def _parse_suns(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        suns = _parse_suns(d.pop("suns"))

        seats = []
        _seats = d.pop("seats")
        for seats_item_data in _seats:
            seats_item = HistorySeat.from_dict(seats_item_data)

            seats.append(seats_item)

        annulled = d.pop("annulled")

        def _parse_competition_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        competition_id = _parse_competition_id(d.pop("competition_id"))

        history_game = cls(
            id=id,
            finished_at=finished_at,
            options=options,
            reason=reason,
            suns=suns,
            seats=seats,
            annulled=annulled,
            competition_id=competition_id,
        )

        history_game.additional_properties = d
        return history_game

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
