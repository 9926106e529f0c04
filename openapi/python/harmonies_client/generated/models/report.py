from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.report_kind import ReportKind, check_report_kind
from ..models.report_status import ReportStatus, check_report_status

T = TypeVar("T", bound="Report")


@_attrs_define
class Report:
    """A complaint. Its `text` goes when either player is deleted."""

    id: str
    player_id: str
    player_name: str | None
    """ As it is now; null once deleted. """
    reporter_id: str | None
    """ Null once they are deleted. """
    kind: ReportKind
    """ What a player is reported for. Later releases may add values. """
    game_id: str | None
    text: str | None
    status: ReportStatus
    """ A report is `open` until a moderator closes it. """
    created_at: str
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        player_id = self.player_id

        player_name: str | None
        player_name = self.player_name

        reporter_id: str | None
        reporter_id = self.reporter_id

        kind: str = self.kind

        game_id: str | None
        game_id = self.game_id

        text: str | None
        text = self.text

        status: str = self.status

        created_at = self.created_at

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "player_id": player_id,
                "player_name": player_name,
                "reporter_id": reporter_id,
                "kind": kind,
                "game_id": game_id,
                "text": text,
                "status": status,
                "created_at": created_at,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id = d.pop("id")

        player_id = d.pop("player_id")

        def _parse_player_name(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        player_name = _parse_player_name(d.pop("player_name"))

        def _parse_reporter_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        reporter_id = _parse_reporter_id(d.pop("reporter_id"))

        kind = check_report_kind(d.pop("kind"))

        def _parse_game_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        game_id = _parse_game_id(d.pop("game_id"))

        def _parse_text(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        text = _parse_text(d.pop("text"))

        status = check_report_status(d.pop("status"))

        created_at = d.pop("created_at")

        report = cls(
            id=id,
            player_id=player_id,
            player_name=player_name,
            reporter_id=reporter_id,
            kind=kind,
            game_id=game_id,
            text=text,
            status=status,
            created_at=created_at,
        )

        report.additional_properties = d
        return report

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
