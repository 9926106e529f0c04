from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..models.challengers import Challengers, check_challengers
from ..types import UNSET, Unset

T = TypeVar("T", bound="ProfileChange")


@_attrs_define
class ProfileChange:
    """What is left out stays as it is."""

    name: str | Unset = UNSET
    """ For the seats taken from now on. """
    challenges: Challengers | Unset | None = UNSET

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        challenges: str | Unset | None
        if isinstance(self.challenges, Unset):
            challenges = UNSET
        elif isinstance(self.challenges, str):
            challenges = self.challenges
        else:
            challenges = self.challenges

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if name is not UNSET:
            field_dict["name"] = name
        if challenges is not UNSET:
            field_dict["challenges"] = challenges

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name", UNSET)

        def _parse_challenges(data: object) -> Challengers | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                return check_challengers(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Challengers | Unset | None, data)

        challenges = _parse_challenges(d.pop("challenges", UNSET))

        return cls(
            name=name,
            challenges=challenges,
        )
