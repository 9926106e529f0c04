from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..models.competition_format import CompetitionFormat, check_competition_format
from ..models.competition_visibility import CompetitionVisibility, check_competition_visibility
from ..models.opponents import Opponents, check_opponents
from ..models.side import Side, check_side
from ..types import UNSET, Unset

T = TypeVar("T", bound="NewCompetition")


@_attrs_define
class NewCompetition:
    """`same_deal` needs `closes_at`, and a tournament `turn_seconds`."""

    name: str
    """ Visible text, without control characters. """
    format_: CompetitionFormat
    """ In `same_deal` each plays one secret deal once, solo. The others are tournaments. Later releases may add
    values. """
    side: Side | Unset = UNSET
    """ The side of the board: A has a river, and B islands. """
    spirits: bool | Unset = False
    visibility: CompetitionVisibility | Unset = UNSET
    """ `unlisted` is in no list, and joining needs its invite. """
    entrants: Opponents | Unset = UNSET
    """ Whom to meet. `bots` are programs, never the built-in levels. """
    max_players: int | Unset | None = UNSET
    """ By default, as many as the server allows. """
    starts_at: str | Unset | None = UNSET
    """ Without it `same_deal` runs at once, and a tournament awaits `start`. """
    closes_at: str | Unset | None = UNSET
    turn_seconds: int | Unset | None = UNSET
    """ The clock for each turn of a person; null for none. """
    rated: bool | Unset = False
    """ A tournament's games change ratings. """
    rounds: int | Unset | None = UNSET
    """ For `swiss`. By default, log₂ of the number of entrants, rounded up. """
    games_per_pair: int | Unset | None = UNSET
    """ For `round_robin`. By default, 2. """

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        format_: str = self.format_

        side: str | Unset = UNSET
        if not isinstance(self.side, Unset):
            side = self.side

        spirits = self.spirits

        visibility: str | Unset = UNSET
        if not isinstance(self.visibility, Unset):
            visibility = self.visibility

        entrants: str | Unset = UNSET
        if not isinstance(self.entrants, Unset):
            entrants = self.entrants

        max_players: int | Unset | None
        max_players = UNSET if isinstance(self.max_players, Unset) else self.max_players

        starts_at: str | Unset | None
        starts_at = UNSET if isinstance(self.starts_at, Unset) else self.starts_at

        closes_at: str | Unset | None
        closes_at = UNSET if isinstance(self.closes_at, Unset) else self.closes_at

        turn_seconds: int | Unset | None
        turn_seconds = UNSET if isinstance(self.turn_seconds, Unset) else self.turn_seconds

        rated = self.rated

        rounds: int | Unset | None
        rounds = UNSET if isinstance(self.rounds, Unset) else self.rounds

        games_per_pair: int | Unset | None
        games_per_pair = UNSET if isinstance(self.games_per_pair, Unset) else self.games_per_pair

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "format": format_,
            }
        )
        if side is not UNSET:
            field_dict["side"] = side
        if spirits is not UNSET:
            field_dict["spirits"] = spirits
        if visibility is not UNSET:
            field_dict["visibility"] = visibility
        if entrants is not UNSET:
            field_dict["entrants"] = entrants
        if max_players is not UNSET:
            field_dict["max_players"] = max_players
        if starts_at is not UNSET:
            field_dict["starts_at"] = starts_at
        if closes_at is not UNSET:
            field_dict["closes_at"] = closes_at
        if turn_seconds is not UNSET:
            field_dict["turn_seconds"] = turn_seconds
        if rated is not UNSET:
            field_dict["rated"] = rated
        if rounds is not UNSET:
            field_dict["rounds"] = rounds
        if games_per_pair is not UNSET:
            field_dict["games_per_pair"] = games_per_pair

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        format_ = check_competition_format(d.pop("format"))

        _side = d.pop("side", UNSET)
        side: Side | Unset
        side = UNSET if isinstance(_side, Unset) else check_side(_side)

        spirits = d.pop("spirits", UNSET)

        _visibility = d.pop("visibility", UNSET)
        visibility: CompetitionVisibility | Unset
        if isinstance(_visibility, Unset):
            visibility = UNSET
        else:
            visibility = check_competition_visibility(_visibility)

        _entrants = d.pop("entrants", UNSET)
        entrants: Opponents | Unset
        entrants = UNSET if isinstance(_entrants, Unset) else check_opponents(_entrants)

        def _parse_max_players(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        max_players = _parse_max_players(d.pop("max_players", UNSET))

        def _parse_starts_at(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        starts_at = _parse_starts_at(d.pop("starts_at", UNSET))

        def _parse_closes_at(data: object) -> str | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(str | Unset | None, data)

        closes_at = _parse_closes_at(d.pop("closes_at", UNSET))

        def _parse_turn_seconds(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        turn_seconds = _parse_turn_seconds(d.pop("turn_seconds", UNSET))

        rated = d.pop("rated", UNSET)

        def _parse_rounds(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        rounds = _parse_rounds(d.pop("rounds", UNSET))

        def _parse_games_per_pair(data: object) -> int | Unset | None:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | Unset | None, data)

        games_per_pair = _parse_games_per_pair(d.pop("games_per_pair", UNSET))

        return cls(
            name=name,
            format_=format_,
            side=side,
            spirits=spirits,
            visibility=visibility,
            entrants=entrants,
            max_players=max_players,
            starts_at=starts_at,
            closes_at=closes_at,
            turn_seconds=turn_seconds,
            rated=rated,
            rounds=rounds,
            games_per_pair=games_per_pair,
        )
