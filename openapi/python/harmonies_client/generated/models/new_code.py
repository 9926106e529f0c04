from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ..models.code_kind import CodeKind, check_code_kind

T = TypeVar("T", bound="NewCode")


@_attrs_define
class NewCode:
    """Which kind of code to make."""

    kind: CodeKind
    """ A short code for a second device, or a long one to keep. """

    def to_dict(self) -> dict[str, Any]:
        kind: str = self.kind

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "kind": kind,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        kind = check_code_kind(d.pop("kind"))

        return cls(
            kind=kind,
        )
