from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="ServerInfo")


@_attrs_define
class ServerInfo:
    """What this server is, and what its operator has turned on."""

    version: str
    time: str
    """ By the clock that deadlines go by. """
    features: list[str]
    """ Such as `webhooks` and `sign_in`. """
    issuers: list[str]
    """ Whose ID tokens sign a player in. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        version = self.version

        time = self.time

        features = self.features

        issuers = self.issuers

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "version": version,
                "time": time,
                "features": features,
                "issuers": issuers,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        version = d.pop("version")

        time = d.pop("time")

        features = cast(list[str], d.pop("features"))

        issuers = cast(list[str], d.pop("issuers"))

        server_info = cls(
            version=version,
            time=time,
            features=features,
            issuers=issuers,
        )

        server_info.additional_properties = d
        return server_info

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
