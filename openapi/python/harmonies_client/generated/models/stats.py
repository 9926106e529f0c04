from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="Stats")


@_attrs_define
class Stats:
    """Over the player's games that are `counted`. A solo game is no win."""

    games: int
    wins: int
    best_score: int | None
    mean_score: float | None
    best_suns: int | None
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        games = self.games

        wins = self.wins

        best_score: int | None
        best_score = self.best_score

        mean_score: float | None
        mean_score = self.mean_score

        best_suns: int | None
        best_suns = self.best_suns

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "games": games,
                "wins": wins,
                "best_score": best_score,
                "mean_score": mean_score,
                "best_suns": best_suns,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        games = d.pop("games")

        wins = d.pop("wins")

        def _parse_best_score(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        best_score = _parse_best_score(d.pop("best_score"))

        def _parse_mean_score(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        mean_score = _parse_mean_score(d.pop("mean_score"))

        def _parse_best_suns(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        best_suns = _parse_best_suns(d.pop("best_suns"))

        stats = cls(
            games=games,
            wins=wins,
            best_score=best_score,
            mean_score=mean_score,
            best_suns=best_suns,
        )

        stats.additional_properties = d
        return stats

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
