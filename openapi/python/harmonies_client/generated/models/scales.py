from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.mountain_scales import MountainScales
    from ..models.river_scale import RiverScale
    from ..models.sun_scale import SunScale


T = TypeVar("T", bound="Scales")


@_attrs_define
class Scales:
    """The numbers that scoring uses, so that a client can explain it."""

    trees: list[int]
    """ By height from 1. """
    mountains: MountainScales
    """ A mountain's points by height from 1, if it touches another, for each `mountain_scoring`. """
    field: int
    """ For each group of two or more yellow tokens. """
    building: int
    """ If its neighbours show `building_colors` colors. """
    building_colors: int
    river: RiverScale
    """ The river's points by length from 1, and what each cell beyond the list adds. """
    island: int
    suns: SunScale
    """ A solo game earns a sun for each threshold that its total reaches, and the extras. """
    last_round_empty_cells: int
    """ A turn that leaves at most this many begins the last round. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        trees = self.trees

        mountains = self.mountains.to_dict()

        field = self.field

        building = self.building

        building_colors = self.building_colors

        river = self.river.to_dict()

        island = self.island

        suns = self.suns.to_dict()

        last_round_empty_cells = self.last_round_empty_cells

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "trees": trees,
                "mountains": mountains,
                "field": field,
                "building": building,
                "building_colors": building_colors,
                "river": river,
                "island": island,
                "suns": suns,
                "last_round_empty_cells": last_round_empty_cells,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.mountain_scales import MountainScales
        from ..models.river_scale import RiverScale
        from ..models.sun_scale import SunScale

        d = dict(src_dict)
        trees = cast(list[int], d.pop("trees"))

        mountains = MountainScales.from_dict(d.pop("mountains"))

        field = d.pop("field")

        building = d.pop("building")

        building_colors = d.pop("building_colors")

        river = RiverScale.from_dict(d.pop("river"))

        island = d.pop("island")

        suns = SunScale.from_dict(d.pop("suns"))

        last_round_empty_cells = d.pop("last_round_empty_cells")

        scales = cls(
            trees=trees,
            mountains=mountains,
            field=field,
            building=building,
            building_colors=building_colors,
            river=river,
            island=island,
            suns=suns,
            last_round_empty_cells=last_round_empty_cells,
        )

        scales.additional_properties = d
        return scales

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
