from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..models.report_kind import ReportKind, check_report_kind
from ..types import UNSET, Unset

T = TypeVar("T", bound="NewReport")


@_attrs_define
class NewReport:
    """A complaint about another player, who is not told."""

    player_id: str
    kind: ReportKind
    """ What a player is reported for. Later releases may add values. """
    game_id: str | Unset | None = UNSET
    text: str | Unset | None = UNSET

    def to_dict(self) -> dict[str, Any]:
        player_id = self.player_id

        kind: str = self.kind

        game_id: str | Unset | None
        game_id = UNSET if isinstance(self.game_id, Unset) else self.game_id

        text: str | Unset | None
        text = UNSET if isinstance(self.text, Unset) else self.text

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "player_id": player_id,
                "kind": kind,
            }
        )
        if game_id is not UNSET:
            field_dict["game_id"] = game_id
        if text is not UNSET:
            field_dict["text"] = text

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        player_id = d.pop("player_id")

        kind = check_report_kind(d.pop("kind"))

        def _parse_game_id(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        game_id = _parse_game_id(d.pop("game_id", UNSET))

        def _parse_text(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        text = _parse_text(d.pop("text", UNSET))

        return cls(
            player_id=player_id,
            kind=kind,
            game_id=game_id,
            text=text,
        )
