from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.webhook_delivery import WebhookDelivery


T = TypeVar("T", bound="Webhook")


@_attrs_define
class Webhook:
    """A webhook, and how the last post to it went."""

    id: str
    url: str
    context: str | None
    """ The app's own string, such as a device's push token. Each post has it. """
    created_at: str
    last_delivery: WebhookDelivery | None
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.webhook_delivery import WebhookDelivery

        id = self.id

        url = self.url

        context: str | None
        context = self.context

        created_at = self.created_at

        last_delivery: dict[str, Any] | None
        if isinstance(self.last_delivery, WebhookDelivery):
            last_delivery = self.last_delivery.to_dict()
        else:
            last_delivery = self.last_delivery

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "url": url,
                "context": context,
                "created_at": created_at,
                "last_delivery": last_delivery,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.webhook_delivery import WebhookDelivery

        d = dict(src_dict)
        id = d.pop("id")

        url = d.pop("url")

        def _parse_context(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        context = _parse_context(d.pop("context"))

        created_at = d.pop("created_at")

        def _parse_last_delivery(data: object) -> WebhookDelivery | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return WebhookDelivery.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(WebhookDelivery | None, data)

        last_delivery = _parse_last_delivery(d.pop("last_delivery"))

        webhook = cls(
            id=id,
            url=url,
            context=context,
            created_at=created_at,
            last_delivery=last_delivery,
        )

        webhook.additional_properties = d
        return webhook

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
