from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.challengers import Challengers, check_challengers

if TYPE_CHECKING:
    from ..models.identity_info import IdentityInfo
    from ..models.rating import Rating
    from ..models.stats import Stats
    from ..models.token_info import TokenInfo


T = TypeVar("T", bound="ModeratedPlayer")


@_attrs_define
class ModeratedPlayer:
    """A profile, with what only moderators see."""

    id: str
    name: str
    bot: bool
    online: bool
    """ They made a request, or held a wait, a moment ago. """
    rating: Rating
    """ How strong a player is. It starts at 1500, and a lead of 400 means odds of ten to one. """
    stats: Stats
    """ Over the player's games that are `counted`. A solo game is no win. """
    built_in: bool
    """ It is one of the server's own bots. """
    rank: int | None
    """ The place on the leaderboard of their kind; null if they are not on it. """
    challenges: Challengers
    """ Who may challenge a player: `following` is whom they follow. """
    banned: bool
    unranked: bool
    devices: list[TokenInfo]
    identities: list[IdentityInfo]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        name = self.name

        bot = self.bot

        online = self.online

        rating = self.rating.to_dict()

        stats = self.stats.to_dict()

        built_in = self.built_in

        rank: int | None
        rank = self.rank

        challenges: str = self.challenges

        banned = self.banned

        unranked = self.unranked

        devices = []
        for devices_item_data in self.devices:
            devices_item = devices_item_data.to_dict()
            devices.append(devices_item)

        identities = []
        for identities_item_data in self.identities:
            identities_item = identities_item_data.to_dict()
            identities.append(identities_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "name": name,
                "bot": bot,
                "online": online,
                "rating": rating,
                "stats": stats,
                "built_in": built_in,
                "rank": rank,
                "challenges": challenges,
                "banned": banned,
                "unranked": unranked,
                "devices": devices,
                "identities": identities,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.identity_info import IdentityInfo
        from ..models.rating import Rating
        from ..models.stats import Stats
        from ..models.token_info import TokenInfo

        d = dict(src_dict)
        id = d.pop("id")

        name = d.pop("name")

        bot = d.pop("bot")

        online = d.pop("online")

        rating = Rating.from_dict(d.pop("rating"))

        stats = Stats.from_dict(d.pop("stats"))

        built_in = d.pop("built_in")

        def _parse_rank(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        rank = _parse_rank(d.pop("rank"))

        challenges = check_challengers(d.pop("challenges"))

        banned = d.pop("banned")

        unranked = d.pop("unranked")

        devices = []
        _devices = d.pop("devices")
        for devices_item_data in _devices:
            devices_item = TokenInfo.from_dict(devices_item_data)

            devices.append(devices_item)

        identities = []
        _identities = d.pop("identities")
        for identities_item_data in _identities:
            identities_item = IdentityInfo.from_dict(identities_item_data)

            identities.append(identities_item)

        moderated_player = cls(
            id=id,
            name=name,
            bot=bot,
            online=online,
            rating=rating,
            stats=stats,
            built_in=built_in,
            rank=rank,
            challenges=challenges,
            banned=banned,
            unranked=unranked,
            devices=devices,
            identities=identities,
        )

        moderated_player.additional_properties = d
        return moderated_player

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
