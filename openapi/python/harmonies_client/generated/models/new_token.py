from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="NewToken")


@_attrs_define
class NewToken:
    """A code or an ID token, and not both."""

    code: str | Unset = UNSET
    """ A link or recovery code, in any letter case, with or without dashes. """
    label: str | Unset | None = UNSET
    """ Names the device in the list of tokens. """
    id_token: str | Unset | None = UNSET
    """ From one of the server's `issuers`. """
    nonce: str | Unset | None = UNSET
    """ The one that the app gave the issuer. A token that has one needs it. """
    name: str | Unset | None = UNSET
    """ For the player that a first sign-in makes. """

    def to_dict(self) -> dict[str, Any]:
        code = self.code

        label: str | Unset | None
        label = UNSET if isinstance(self.label, Unset) else self.label

        id_token: str | Unset | None
        id_token = UNSET if isinstance(self.id_token, Unset) else self.id_token

        nonce: str | Unset | None
        nonce = UNSET if isinstance(self.nonce, Unset) else self.nonce

        name: str | Unset | None
        name = UNSET if isinstance(self.name, Unset) else self.name

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if code is not UNSET:
            field_dict["code"] = code
        if label is not UNSET:
            field_dict["label"] = label
        if id_token is not UNSET:
            field_dict["id_token"] = id_token
        if nonce is not UNSET:
            field_dict["nonce"] = nonce
        if name is not UNSET:
            field_dict["name"] = name

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        code = d.pop("code", UNSET)

        def _parse_label(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        label = _parse_label(d.pop("label", UNSET))

        def _parse_id_token(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        id_token = _parse_id_token(d.pop("id_token", UNSET))

        def _parse_nonce(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        nonce = _parse_nonce(d.pop("nonce", UNSET))

        def _parse_name(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        name = _parse_name(d.pop("name", UNSET))

        return cls(
            code=code,
            label=label,
            id_token=id_token,
            nonce=nonce,
            name=name,
        )
