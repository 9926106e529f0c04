from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.explained_score import ExplainedScore


T = TypeVar("T", bound="ScoreSheet")


@_attrs_define
class ScoreSheet:
    """Each seat's score. It is `final` once the game has finished."""

    version: int
    final: bool
    scores: list[ExplainedScore]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        version = self.version

        final = self.final

        scores = []
        for scores_item_data in self.scores:
            scores_item = scores_item_data.to_dict()
            scores.append(scores_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "version": version,
                "final": final,
                "scores": scores,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.explained_score import ExplainedScore

        d = dict(src_dict)
        version = d.pop("version")

        final = d.pop("final")

        scores = []
        _scores = d.pop("scores")
        for scores_item_data in _scores:
            scores_item = ExplainedScore.from_dict(scores_item_data)

            scores.append(scores_item)

        score_sheet = cls(
            version=version,
            final=final,
            scores=scores,
        )

        score_sheet.additional_properties = d
        return score_sheet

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
