from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.bot_level import BotLevel, check_bot_level
from ..models.seat_kind import SeatKind, check_seat_kind
from ..models.spirit_id import SpiritId, check_spirit_id

if TYPE_CHECKING:
    from ..models.held_card import HeldCard
    from ..models.score import Score
    from ..models.seat_board import SeatBoard
    from ..models.seat_cubes import SeatCubes


T = TypeVar("T", bound="Seat")


@_attrs_define
class Seat:
    """A seat with its board, its cards and its score as it stands."""

    kind: SeatKind
    """ Who has a seat: a token's holder, nobody yet, or the server. """
    name: str | None
    level: BotLevel | None
    resigned: bool
    player_id: str | None
    """ The lasting player, if any. An open seat with one is a challenge. """
    bot: bool
    """ A built-in bot, or a player that is a program. """
    pending: bool
    """ It has not accepted this rematch yet. """
    bot_rating: int | None
    """ A built-in bot's strength. `level` is the nearest to it. """
    board: SeatBoard
    """ Stacks, bottom first. Empty cells are left out. """
    cubes: SeatCubes
    """ The card that each cube came from. """
    cards: list[HeldCard]
    """ In the order taken, finished ones and the spirit too. """
    spirit_offer: list[SpiritId] | None
    """ Shown to this seat alone, until it chooses. """
    score: Score
    """ Points by category. """
    timeouts: int
    """ How often its clock ran out. """
    bot_turns: int
    """ How many of its turns a bot played or finished. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        kind: str = self.kind

        name: str | None
        name = self.name

        level: str | None
        level = self.level if isinstance(self.level, str) else self.level

        resigned = self.resigned

        player_id: str | None
        player_id = self.player_id

        bot = self.bot

        pending = self.pending

        bot_rating: int | None
        bot_rating = self.bot_rating

        board = self.board.to_dict()

        cubes = self.cubes.to_dict()

        cards = []
        for cards_item_data in self.cards:
            cards_item = cards_item_data.to_dict()
            cards.append(cards_item)

        spirit_offer: list[str] | None
        if isinstance(self.spirit_offer, list):
            spirit_offer = []
            for spirit_offer_type_0_item_data in self.spirit_offer:
                spirit_offer_type_0_item: str = spirit_offer_type_0_item_data
                spirit_offer.append(spirit_offer_type_0_item)

        else:
            spirit_offer = self.spirit_offer

        score = self.score.to_dict()

        timeouts = self.timeouts

        bot_turns = self.bot_turns

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "kind": kind,
                "name": name,
                "level": level,
                "resigned": resigned,
                "player_id": player_id,
                "bot": bot,
                "pending": pending,
                "bot_rating": bot_rating,
                "board": board,
                "cubes": cubes,
                "cards": cards,
                "spirit_offer": spirit_offer,
                "score": score,
                "timeouts": timeouts,
                "bot_turns": bot_turns,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.held_card import HeldCard
        from ..models.score import Score
        from ..models.seat_board import SeatBoard
        from ..models.seat_cubes import SeatCubes

        d = dict(src_dict)
        kind = check_seat_kind(d.pop("kind"))

        def _parse_name(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        name = _parse_name(d.pop("name"))

        def _parse_level(data: object) -> BotLevel | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                return check_bot_level(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(BotLevel | None, data)

        level = _parse_level(d.pop("level"))

        resigned = d.pop("resigned")

        def _parse_player_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        player_id = _parse_player_id(d.pop("player_id"))

        bot = d.pop("bot")

        pending = d.pop("pending")

        def _parse_bot_rating(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        bot_rating = _parse_bot_rating(d.pop("bot_rating"))

        board = SeatBoard.from_dict(d.pop("board"))

        cubes = SeatCubes.from_dict(d.pop("cubes"))

        cards = []
        _cards = d.pop("cards")
        for cards_item_data in _cards:
            cards_item = HeldCard.from_dict(cards_item_data)

            cards.append(cards_item)

        def _parse_spirit_offer(data: object) -> list[SpiritId] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                spirit_offer_type_0 = []
                _spirit_offer_type_0 = data
                for spirit_offer_type_0_item_data in _spirit_offer_type_0:
                    spirit_offer_type_0_item = check_spirit_id(spirit_offer_type_0_item_data)

                    spirit_offer_type_0.append(spirit_offer_type_0_item)

                return spirit_offer_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[SpiritId] | None, data)

        spirit_offer = _parse_spirit_offer(d.pop("spirit_offer"))

        score = Score.from_dict(d.pop("score"))

        timeouts = d.pop("timeouts")

        bot_turns = d.pop("bot_turns")

        seat = cls(
            kind=kind,
            name=name,
            level=level,
            resigned=resigned,
            player_id=player_id,
            bot=bot,
            pending=pending,
            bot_rating=bot_rating,
            board=board,
            cubes=cubes,
            cards=cards,
            spirit_offer=spirit_offer,
            score=score,
            timeouts=timeouts,
            bot_turns=bot_turns,
        )

        seat.additional_properties = d
        return seat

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
