from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.competition import Competition


T = TypeVar("T", bound="CreatedCompetition")


@_attrs_define
class CreatedCompetition:
    """A new competition, and its invite, which is shown only here."""

    competition: Competition
    """ A competition, and the caller's place in it. """
    invite: str
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        competition = self.competition.to_dict()

        invite = self.invite

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "competition": competition,
                "invite": invite,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.competition import Competition

        d = dict(src_dict)
        competition = Competition.from_dict(d.pop("competition"))

        invite = d.pop("invite")

        created_competition = cls(
            competition=competition,
            invite=invite,
        )

        created_competition.additional_properties = d
        return created_competition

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
