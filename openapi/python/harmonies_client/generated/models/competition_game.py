from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.competition_game_status import CompetitionGameStatus, check_competition_game_status
from ..models.decider import Decider, check_decider

T = TypeVar("T", bound="CompetitionGame")


@_attrs_define
class CompetitionGame:
    """A pairing and its result, which outlast the game."""

    game_id: str | None
    """ Null if it was forfeited before it began. """
    round_: int
    player_ids: list[str | None]
    """ By seat; null for one deleted. """
    status: CompetitionGameStatus
    """ A game is `finished` once it is decided. """
    totals: list[int] | None
    """ Null unless play has ended it. """
    winners: list[int] | None
    """ Seats: both for a draw, and none if nobody scores. Null while playing. """
    decided_by: Decider | None
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        game_id: str | None
        game_id = self.game_id

        round_ = self.round_

        player_ids = []
        for player_ids_item_data in self.player_ids:
            player_ids_item: str | None
            player_ids_item = player_ids_item_data
            player_ids.append(player_ids_item)

        status: str = self.status

        totals: list[int] | None
        totals = self.totals if isinstance(self.totals, list) else self.totals

        winners: list[int] | None
        winners = self.winners if isinstance(self.winners, list) else self.winners

        decided_by: str | None
        decided_by = self.decided_by if isinstance(self.decided_by, str) else self.decided_by

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "game_id": game_id,
                "round": round_,
                "player_ids": player_ids,
                "status": status,
                "totals": totals,
                "winners": winners,
                "decided_by": decided_by,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_game_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        game_id = _parse_game_id(d.pop("game_id"))

        round_ = d.pop("round")

        player_ids = []
        _player_ids = d.pop("player_ids")
        for player_ids_item_data in _player_ids:

            def _parse_player_ids_item(data: object) -> str | None:
                if data is None:
                    return data
                return cast(str | None, data)

            player_ids_item = _parse_player_ids_item(player_ids_item_data)

            player_ids.append(player_ids_item)

        status = check_competition_game_status(d.pop("status"))

        def _parse_totals(data: object) -> list[int] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                return cast(list[int], data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[int] | None, data)

        totals = _parse_totals(d.pop("totals"))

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

        def _parse_decided_by(data: object) -> Decider | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                return check_decider(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Decider | None, data)

        decided_by = _parse_decided_by(d.pop("decided_by"))

        competition_game = cls(
            game_id=game_id,
            round_=round_,
            player_ids=player_ids,
            status=status,
            totals=totals,
            winners=winners,
            decided_by=decided_by,
        )

        competition_game.additional_properties = d
        return competition_game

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
