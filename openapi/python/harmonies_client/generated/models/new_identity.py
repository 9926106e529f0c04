from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="NewIdentity")


@_attrs_define
class NewIdentity:
    """Proof of an identity."""

    id_token: str
    """ From one of the server's `issuers`. """
    nonce: str | Unset | None = UNSET
    """ The one that the app gave the issuer. A token that has one needs it. """

    def to_dict(self) -> dict[str, Any]:
        id_token = self.id_token

        nonce: str | Unset | None
        nonce = UNSET if isinstance(self.nonce, Unset) else self.nonce

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id_token": id_token,
            }
        )
        if nonce is not UNSET:
            field_dict["nonce"] = nonce

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id_token = d.pop("id_token")

        def _parse_nonce(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        nonce = _parse_nonce(d.pop("nonce", UNSET))

        return cls(
            id_token=id_token,
            nonce=nonce,
        )
