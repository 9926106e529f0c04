from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="RecoveryCodeInfo")


@_attrs_define
class RecoveryCodeInfo:
    """When the recovery code was made, and by which token. Both are null if that is not known."""

    created_at: str | None
    token_id: str | None
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        created_at: str | None
        created_at = self.created_at

        token_id: str | None
        token_id = self.token_id

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "created_at": created_at,
                "token_id": token_id,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_created_at(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        created_at = _parse_created_at(d.pop("created_at"))

        def _parse_token_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        token_id = _parse_token_id(d.pop("token_id"))

        recovery_code_info = cls(
            created_at=created_at,
            token_id=token_id,
        )

        recovery_code_info.additional_properties = d
        return recovery_code_info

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
