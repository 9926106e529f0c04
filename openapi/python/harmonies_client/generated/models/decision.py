from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="Decision")


@_attrs_define
class Decision:
    """The result that a game is to have in the standings."""

    winner: str | None
    """ One of its players' ids, or null for a draw. """

    def to_dict(self) -> dict[str, Any]:
        winner: str | None
        winner = self.winner

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "winner": winner,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_winner(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        winner = _parse_winner(d.pop("winner"))

        return cls(
            winner=winner,
        )
