from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.error_code import ErrorCode, check_error_code
from ..models.rule import Rule, check_rule
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.field_error import FieldError


T = TypeVar("T", bound="Problem")


@_attrs_define
class Problem:
    """Why a request failed. Programs go by `code`, and people by `detail`."""

    status: int
    title: str
    detail: str
    code: ErrorCode
    """ What kind of problem it is. Later releases may add values. """
    errors: list[FieldError] | Unset = UNSET
    """ With `invalid_request`. """
    move_index: int | Unset = UNSET
    """ With `illegal_move`. """
    rule: Rule | Unset = UNSET
    """ The rule that an `illegal_move` breaks. Later releases may add values. """
    version: int | Unset = UNSET
    """ With `stale_version` and `precondition_failed`. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        status = self.status

        title = self.title

        detail = self.detail

        code: str = self.code

        errors: list[dict[str, Any]] | Unset = UNSET
        if not isinstance(self.errors, Unset):
            errors = []
            for errors_item_data in self.errors:
                errors_item = errors_item_data.to_dict()
                errors.append(errors_item)

        move_index = self.move_index

        rule: str | Unset = UNSET
        if not isinstance(self.rule, Unset):
            rule = self.rule

        version = self.version

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "status": status,
                "title": title,
                "detail": detail,
                "code": code,
            }
        )
        if errors is not UNSET:
            field_dict["errors"] = errors
        if move_index is not UNSET:
            field_dict["move_index"] = move_index
        if rule is not UNSET:
            field_dict["rule"] = rule
        if version is not UNSET:
            field_dict["version"] = version

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.field_error import FieldError

        d = dict(src_dict)
        status = d.pop("status")

        title = d.pop("title")

        detail = d.pop("detail")

        code = check_error_code(d.pop("code"))

        _errors = d.pop("errors", UNSET)
        errors: list[FieldError] | Unset = UNSET
        if _errors is not UNSET:
            errors = []
            for errors_item_data in _errors:
                errors_item = FieldError.from_dict(errors_item_data)

                errors.append(errors_item)

        move_index = d.pop("move_index", UNSET)

        _rule = d.pop("rule", UNSET)
        rule: Rule | Unset
        rule = UNSET if isinstance(_rule, Unset) else check_rule(_rule)

        version = d.pop("version", UNSET)

        problem = cls(
            status=status,
            title=title,
            detail=detail,
            code=code,
            errors=errors,
            move_index=move_index,
            rule=rule,
            version=version,
        )

        problem.additional_properties = d
        return problem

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
