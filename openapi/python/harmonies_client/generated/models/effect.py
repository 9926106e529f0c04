from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.cell import Cell, check_cell
from ..models.color import Color, check_color
from ..types import UNSET, Unset

T = TypeVar("T", bound="Effect")


@_attrs_define
class Effect:
    """What a move does. `points` is the change in its seat's total, which can be negative."""

    points: int | Unset = 0
    tokens: list[Color] | Unset | None = UNSET
    """ Those that `take_tokens` takes. """
    stack: list[Color] | Unset | None = UNSET
    """ What the cell holds after `place_token`, bottom first. """
    habitat: list[Cell] | Unset | None = UNSET
    """ The cells that `place_cube` matches, the cube's first. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        points = self.points

        tokens: list[str] | Unset | None
        if isinstance(self.tokens, Unset):
            tokens = UNSET
        elif isinstance(self.tokens, list):
            tokens = []
            for tokens_type_0_item_data in self.tokens:
                tokens_type_0_item: str = tokens_type_0_item_data
                tokens.append(tokens_type_0_item)

        else:
            tokens = self.tokens

        stack: list[str] | Unset | None
        if isinstance(self.stack, Unset):
            stack = UNSET
        elif isinstance(self.stack, list):
            stack = []
            for stack_type_0_item_data in self.stack:
                stack_type_0_item: str = stack_type_0_item_data
                stack.append(stack_type_0_item)

        else:
            stack = self.stack

        habitat: list[str] | Unset | None
        if isinstance(self.habitat, Unset):
            habitat = UNSET
        elif isinstance(self.habitat, list):
            habitat = []
            for habitat_type_0_item_data in self.habitat:
                habitat_type_0_item: str = habitat_type_0_item_data
                habitat.append(habitat_type_0_item)

        else:
            habitat = self.habitat

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update({})
        if points is not UNSET:
            field_dict["points"] = points
        if tokens is not UNSET:
            field_dict["tokens"] = tokens
        if stack is not UNSET:
            field_dict["stack"] = stack
        if habitat is not UNSET:
            field_dict["habitat"] = habitat

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        points = d.pop("points", UNSET)

        def _parse_tokens(data: object) -> list[Color] | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                tokens_type_0 = []
                _tokens_type_0 = data
                for tokens_type_0_item_data in _tokens_type_0:
                    tokens_type_0_item = check_color(tokens_type_0_item_data)

                    tokens_type_0.append(tokens_type_0_item)

                return tokens_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[Color] | Unset | None, data)

        tokens = _parse_tokens(d.pop("tokens", UNSET))

        def _parse_stack(data: object) -> list[Color] | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                stack_type_0 = []
                _stack_type_0 = data
                for stack_type_0_item_data in _stack_type_0:
                    stack_type_0_item = check_color(stack_type_0_item_data)

                    stack_type_0.append(stack_type_0_item)

                return stack_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[Color] | Unset | None, data)

        stack = _parse_stack(d.pop("stack", UNSET))

        def _parse_habitat(data: object) -> list[Cell] | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                habitat_type_0 = []
                _habitat_type_0 = data
                for habitat_type_0_item_data in _habitat_type_0:
                    habitat_type_0_item = check_cell(habitat_type_0_item_data)

                    habitat_type_0.append(habitat_type_0_item)

                return habitat_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[Cell] | Unset | None, data)

        habitat = _parse_habitat(d.pop("habitat", UNSET))

        effect = cls(
            points=points,
            tokens=tokens,
            stack=stack,
            habitat=habitat,
        )

        effect.additional_properties = d
        return effect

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
