from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.moderator_action import ModeratorAction, check_moderator_action

T = TypeVar("T", bound="LogEntry")


@_attrs_define
class LogEntry:
    """One change that a moderator made."""

    at: str
    moderator: str
    action: ModeratorAction
    """ What a moderator did. Later releases may add values. """
    target: str
    """ The id of a player, a game or a report. """
    reason: str
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        at = self.at

        moderator = self.moderator

        action: str = self.action

        target = self.target

        reason = self.reason

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "at": at,
                "moderator": moderator,
                "action": action,
                "target": target,
                "reason": reason,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        at = d.pop("at")

        moderator = d.pop("moderator")

        action = check_moderator_action(d.pop("action"))

        target = d.pop("target")

        reason = d.pop("reason")

        log_entry = cls(
            at=at,
            moderator=moderator,
            action=action,
            target=target,
            reason=reason,
        )

        log_entry.additional_properties = d
        return log_entry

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
