from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.bot_level import BotLevel, check_bot_level
from ..models.language import Language, check_language

if TYPE_CHECKING:
    from ..models.catalog_bot_ratings import CatalogBotRatings
    from ..models.catalog_cards import CatalogCards
    from ..models.catalog_side import CatalogSide
    from ..models.catalog_stack import CatalogStack
    from ..models.catalog_tokens import CatalogTokens
    from ..models.limits import Limits
    from ..models.scales import Scales


T = TypeVar("T", bound="Catalog")


@_attrs_define
class Catalog:
    """Boards, tokens, cards, point scales, bot levels and limits."""

    sides: list[CatalogSide]
    tokens: CatalogTokens
    stacks: list[CatalogStack]
    cards: CatalogCards
    """ All 42 cards. """
    bot_levels: list[BotLevel]
    limits: Limits
    """ The limits of the game and of this server. """
    lang: Language
    """ A language in which the cards have names. Later releases may add values. """
    scales: Scales
    """ The numbers that scoring uses, so that a client can explain it. """
    bot_ratings: CatalogBotRatings
    """ Each level's fixed rating. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        sides = []
        for sides_item_data in self.sides:
            sides_item = sides_item_data.to_dict()
            sides.append(sides_item)

        tokens = self.tokens.to_dict()

        stacks = []
        for stacks_item_data in self.stacks:
            stacks_item = stacks_item_data.to_dict()
            stacks.append(stacks_item)

        cards = self.cards.to_dict()

        bot_levels = []
        for bot_levels_item_data in self.bot_levels:
            bot_levels_item: str = bot_levels_item_data
            bot_levels.append(bot_levels_item)

        limits = self.limits.to_dict()

        lang: str = self.lang

        scales = self.scales.to_dict()

        bot_ratings = self.bot_ratings.to_dict()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "sides": sides,
                "tokens": tokens,
                "stacks": stacks,
                "cards": cards,
                "bot_levels": bot_levels,
                "limits": limits,
                "lang": lang,
                "scales": scales,
                "bot_ratings": bot_ratings,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.catalog_bot_ratings import CatalogBotRatings
        from ..models.catalog_cards import CatalogCards
        from ..models.catalog_side import CatalogSide
        from ..models.catalog_stack import CatalogStack
        from ..models.catalog_tokens import CatalogTokens
        from ..models.limits import Limits
        from ..models.scales import Scales

        d = dict(src_dict)
        sides = []
        _sides = d.pop("sides")
        for sides_item_data in _sides:
            sides_item = CatalogSide.from_dict(sides_item_data)

            sides.append(sides_item)

        tokens = CatalogTokens.from_dict(d.pop("tokens"))

        stacks = []
        _stacks = d.pop("stacks")
        for stacks_item_data in _stacks:
            stacks_item = CatalogStack.from_dict(stacks_item_data)

            stacks.append(stacks_item)

        cards = CatalogCards.from_dict(d.pop("cards"))

        bot_levels = []
        _bot_levels = d.pop("bot_levels")
        for bot_levels_item_data in _bot_levels:
            bot_levels_item = check_bot_level(bot_levels_item_data)

            bot_levels.append(bot_levels_item)

        limits = Limits.from_dict(d.pop("limits"))

        lang = check_language(d.pop("lang"))

        scales = Scales.from_dict(d.pop("scales"))

        bot_ratings = CatalogBotRatings.from_dict(d.pop("bot_ratings"))

        catalog = cls(
            sides=sides,
            tokens=tokens,
            stacks=stacks,
            cards=cards,
            bot_levels=bot_levels,
            limits=limits,
            lang=lang,
            scales=scales,
            bot_ratings=bot_ratings,
        )

        catalog.additional_properties = d
        return catalog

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
