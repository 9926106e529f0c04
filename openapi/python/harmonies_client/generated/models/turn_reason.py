from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.card_id import CardId, check_card_id
from ..models.cell import Cell, check_cell
from ..models.reason_code import ReasonCode, check_reason_code
from ..models.score_category import ScoreCategory, check_score_category
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.missing_token import MissingToken


T = TypeVar("T", bound="TurnReason")


@_attrs_define
class TurnReason:
    """Something that a turn has and another lacks. Each code has only the fields that it needs."""

    code: ReasonCode
    """ What kind of fact a reason is. Later releases may add values. """
    card: CardId | Unset | None = UNSET
    cells: list[Cell] | Unset | None = UNSET
    """ Where it happens. Those of a habitat begin with the cube's. """
    category: ScoreCategory | Unset | None = UNSET
    points: int | Unset | None = UNSET
    """ Gained at once; for `builds`, what the missing token would add. """
    missing: list[MissingToken] | Unset | None = UNSET
    """ The tokens that the habitat or the landscape then lacks. """
    seat: int | Unset | None = UNSET
    """ For `denies`: the rival whose card, cells and missing tokens these are. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        code: str = self.code

        card: str | Unset | None
        if isinstance(self.card, Unset):
            card = UNSET
        elif isinstance(self.card, str):
            card = self.card
        else:
            card = self.card

        cells: list[str] | Unset | None
        if isinstance(self.cells, Unset):
            cells = UNSET
        elif isinstance(self.cells, list):
            cells = []
            for cells_type_0_item_data in self.cells:
                cells_type_0_item: str = cells_type_0_item_data
                cells.append(cells_type_0_item)

        else:
            cells = self.cells

        category: str | Unset | None
        if isinstance(self.category, Unset):
            category = UNSET
        elif isinstance(self.category, str):
            category = self.category
        else:
            category = self.category

        points: int | Unset | None
        points = UNSET if isinstance(self.points, Unset) else self.points

        missing: list[dict[str, Any]] | Unset | None
        if isinstance(self.missing, Unset):
            missing = UNSET
        elif isinstance(self.missing, list):
            missing = []
            for missing_type_0_item_data in self.missing:
                missing_type_0_item = missing_type_0_item_data.to_dict()
                missing.append(missing_type_0_item)

        else:
            missing = self.missing

        seat: int | Unset | None
        seat = UNSET if isinstance(self.seat, Unset) else self.seat

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "code": code,
            }
        )
        if card is not UNSET:
            field_dict["card"] = card
        if cells is not UNSET:
            field_dict["cells"] = cells
        if category is not UNSET:
            field_dict["category"] = category
        if points is not UNSET:
            field_dict["points"] = points
        if missing is not UNSET:
            field_dict["missing"] = missing
        if seat is not UNSET:
            field_dict["seat"] = seat

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.missing_token import MissingToken

        d = dict(src_dict)
        code = check_reason_code(d.pop("code"))

        def _parse_card(data: object) -> CardId | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                return check_card_id(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(CardId | Unset | None, data)

        card = _parse_card(d.pop("card", UNSET))

        def _parse_cells(data: object) -> list[Cell] | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                cells_type_0 = []
                _cells_type_0 = data
                for cells_type_0_item_data in _cells_type_0:
                    cells_type_0_item = check_cell(cells_type_0_item_data)

                    cells_type_0.append(cells_type_0_item)

                return cells_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[Cell] | Unset | None, data)

        cells = _parse_cells(d.pop("cells", UNSET))

        def _parse_category(data: object) -> ScoreCategory | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                return check_score_category(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(ScoreCategory | Unset | None, data)

        category = _parse_category(d.pop("category", UNSET))

        def _parse_points(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        points = _parse_points(d.pop("points", UNSET))

        def _parse_missing(data: object) -> list[MissingToken] | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                missing_type_0 = []
                _missing_type_0 = data
                for missing_type_0_item_data in _missing_type_0:
                    missing_type_0_item = MissingToken.from_dict(missing_type_0_item_data)

                    missing_type_0.append(missing_type_0_item)

                return missing_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[MissingToken] | Unset | None, data)

        missing = _parse_missing(d.pop("missing", UNSET))

        def _parse_seat(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        seat = _parse_seat(d.pop("seat", UNSET))

        turn_reason = cls(
            code=code,
            card=card,
            cells=cells,
            category=category,
            points=points,
            missing=missing,
            seat=seat,
        )

        turn_reason.additional_properties = d
        return turn_reason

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
