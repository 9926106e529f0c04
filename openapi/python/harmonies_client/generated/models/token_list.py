from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.recovery_code_info import RecoveryCodeInfo
    from ..models.token_info import TokenInfo


T = TypeVar("T", bound="TokenList")


@_attrs_define
class TokenList:
    """A player's tokens, oldest first."""

    tokens: list[TokenInfo]
    recovery_code: RecoveryCodeInfo | None
    """ Null without one. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.recovery_code_info import RecoveryCodeInfo

        tokens = []
        for tokens_item_data in self.tokens:
            tokens_item = tokens_item_data.to_dict()
            tokens.append(tokens_item)

        recovery_code: dict[str, Any] | None
        if isinstance(self.recovery_code, RecoveryCodeInfo):
            recovery_code = self.recovery_code.to_dict()
        else:
            recovery_code = self.recovery_code

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "tokens": tokens,
                "recovery_code": recovery_code,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.recovery_code_info import RecoveryCodeInfo
        from ..models.token_info import TokenInfo

        d = dict(src_dict)
        tokens = []
        _tokens = d.pop("tokens")
        for tokens_item_data in _tokens:
            tokens_item = TokenInfo.from_dict(tokens_item_data)

            tokens.append(tokens_item)

        def _parse_recovery_code(data: object) -> RecoveryCodeInfo | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return RecoveryCodeInfo.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(RecoveryCodeInfo | None, data)

        recovery_code = _parse_recovery_code(d.pop("recovery_code"))

        token_list = cls(
            tokens=tokens,
            recovery_code=recovery_code,
        )

        token_list.additional_properties = d
        return token_list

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
