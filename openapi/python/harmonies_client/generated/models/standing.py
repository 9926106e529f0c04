from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="Standing")


@_attrs_define
class Standing:
    """How an entrant has done. Those with equal `points` and `tiebreak` share a rank."""

    rank: int | None
    """ Null only in `you`, if you are not listed. """
    player_id: str | None
    """ Null once the player is deleted. """
    name: str | None
    """ Null once the player is deleted. """
    points: float
    tiebreak: float
    """ Cubes, Sonneborn-Berger or Buchholz. """
    games: int
    """ Those that are decided, forfeits too. """
    withdrawn: bool
    byes: int
    game_id: str | None
    """ The attempt at `same_deal`, once it is begun; else null. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        rank: int | None
        rank = self.rank

        player_id: str | None
        player_id = self.player_id

        name: str | None
        name = self.name

        points = self.points

        tiebreak = self.tiebreak

        games = self.games

        withdrawn = self.withdrawn

        byes = self.byes

        game_id: str | None
        game_id = self.game_id

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "rank": rank,
                "player_id": player_id,
                "name": name,
                "points": points,
                "tiebreak": tiebreak,
                "games": games,
                "withdrawn": withdrawn,
                "byes": byes,
                "game_id": game_id,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_rank(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        rank = _parse_rank(d.pop("rank"))

        def _parse_player_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        player_id = _parse_player_id(d.pop("player_id"))

        def _parse_name(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        name = _parse_name(d.pop("name"))

        points = d.pop("points")

        tiebreak = d.pop("tiebreak")

        games = d.pop("games")

        withdrawn = d.pop("withdrawn")

        byes = d.pop("byes")

        def _parse_game_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        game_id = _parse_game_id(d.pop("game_id"))

        standing = cls(
            rank=rank,
            player_id=player_id,
            name=name,
            points=points,
            tiebreak=tiebreak,
            games=games,
            withdrawn=withdrawn,
            byes=byes,
            game_id=game_id,
        )

        standing.additional_properties = d
        return standing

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
