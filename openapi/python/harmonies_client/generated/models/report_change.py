from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ..models.report_status import ReportStatus, check_report_status

T = TypeVar("T", bound="ReportChange")


@_attrs_define
class ReportChange:
    """Closes a report, or opens it again."""

    status: ReportStatus
    """ A report is `open` until a moderator closes it. """
    reason: str
    """ It goes in the log. """

    def to_dict(self) -> dict[str, Any]:
        status: str = self.status

        reason = self.reason

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "status": status,
                "reason": reason,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        status = check_report_status(d.pop("status"))

        reason = d.pop("reason")

        return cls(
            status=status,
            reason=reason,
        )
