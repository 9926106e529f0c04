from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.explained_score import ExplainedScore


T = TypeVar("T", bound="Standings")


@_attrs_define
class Standings:
    """Boards side by side. Cubes break a tie, boards that still tie share a rank, and a board
    that stands alone earns `suns`.

    """

    scores: list[ExplainedScore]
    cubes: list[int]
    ranks: list[int]
    winners: list[int]
    suns: int | None
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        scores = []
        for scores_item_data in self.scores:
            scores_item = scores_item_data.to_dict()
            scores.append(scores_item)

        cubes = self.cubes

        ranks = self.ranks

        winners = self.winners

        suns: int | None
        suns = self.suns

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "scores": scores,
                "cubes": cubes,
                "ranks": ranks,
                "winners": winners,
                "suns": suns,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.explained_score import ExplainedScore

        d = dict(src_dict)
        scores = []
        _scores = d.pop("scores")
        for scores_item_data in _scores:
            scores_item = ExplainedScore.from_dict(scores_item_data)

            scores.append(scores_item)

        cubes = cast(list[int], d.pop("cubes"))

        ranks = cast(list[int], d.pop("ranks"))

        winners = cast(list[int], d.pop("winners"))

        def _parse_suns(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        suns = _parse_suns(d.pop("suns"))

        standings = cls(
            scores=scores,
            cubes=cubes,
            ranks=ranks,
            winners=winners,
            suns=suns,
        )

        standings.additional_properties = d
        return standings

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
