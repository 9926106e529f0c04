from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.end_reason import EndReason, check_end_reason
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.explained_score import ExplainedScore


T = TypeVar("T", bound="GameResult")


@_attrs_define
class GameResult:
    """How a game ended. `scores` and `ranks` go by seat; seats that tie share a rank."""

    reason: EndReason
    """ Why a game ended. Later releases may add values. """
    scores: list[ExplainedScore]
    ranks: list[int]
    winners: list[int]
    """ The seats of rank 1. """
    suns: int | None
    """ The solo game's rating; else null. """
    cubes: list[int] | Unset = UNSET
    """ The cubes that each seat placed, which break a tie. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        reason: str = self.reason

        scores = []
        for scores_item_data in self.scores:
            scores_item = scores_item_data.to_dict()
            scores.append(scores_item)

        ranks = self.ranks

        winners = self.winners

        suns: int | None
        suns = self.suns

        cubes: list[int] | Unset = UNSET
        if not isinstance(self.cubes, Unset):
            cubes = self.cubes

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "reason": reason,
                "scores": scores,
                "ranks": ranks,
                "winners": winners,
                "suns": suns,
            }
        )
        if cubes is not UNSET:
            field_dict["cubes"] = cubes

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.explained_score import ExplainedScore

        d = dict(src_dict)
        reason = check_end_reason(d.pop("reason"))

        scores = []
        _scores = d.pop("scores")
        for scores_item_data in _scores:
            scores_item = ExplainedScore.from_dict(scores_item_data)

            scores.append(scores_item)

        ranks = cast(list[int], d.pop("ranks"))

        winners = cast(list[int], d.pop("winners"))

        def _parse_suns(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        suns = _parse_suns(d.pop("suns"))

        cubes = cast(list[int], d.pop("cubes", UNSET))

        game_result = cls(
            reason=reason,
            scores=scores,
            ranks=ranks,
            winners=winners,
            suns=suns,
            cubes=cubes,
        )

        game_result.additional_properties = d
        return game_result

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
