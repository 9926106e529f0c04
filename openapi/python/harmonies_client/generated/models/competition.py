from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.competition_format import CompetitionFormat, check_competition_format
from ..models.competition_status import CompetitionStatus, check_competition_status
from ..models.competition_visibility import CompetitionVisibility, check_competition_visibility
from ..models.opponents import Opponents, check_opponents
from ..models.side import Side, check_side

if TYPE_CHECKING:
    from ..models.standing import Standing


T = TypeVar("T", bound="Competition")


@_attrs_define
class Competition:
    """A competition, and the caller's place in it."""

    id: str
    name: str
    format_: CompetitionFormat
    """ In `same_deal` each plays one secret deal once, solo. The others are tournaments. Later releases may add
    values. """
    status: CompetitionStatus
    """ A competition is `open` until it starts. """
    organizer_id: str | None
    """ Null for the daily deal, or if deleted. """
    side: Side
    """ The side of the board: A has a river, and B islands. """
    spirits: bool
    players: int
    """ How many are in the standings. """
    round_: int
    """ The last one whose games have started, or 0. """
    rounds: int | None
    """ Null while the entrants have yet to decide it. """
    starts_at: str | None
    closes_at: str | None
    par: int | None
    """ `expert`'s score on a daily deal, once played. """
    you: Standing | None
    par_game_id: str | None
    """ That game, to replay after the close. """
    visibility: CompetitionVisibility
    """ `unlisted` is in no list, and joining needs its invite. """
    entrants: Opponents
    """ Whom to meet. `bots` are programs, never the built-in levels. """
    max_players: int | None
    turn_seconds: int | None
    rated: bool
    games_per_pair: int | None
    notice: str | None
    """ What to tell a player who joins. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.standing import Standing

        id = self.id

        name = self.name

        format_: str = self.format_

        status: str = self.status

        organizer_id: str | None
        organizer_id = self.organizer_id

        side: str = self.side

        spirits = self.spirits

        players = self.players

        round_ = self.round_

        rounds: int | None
        rounds = self.rounds

        starts_at: str | None
        starts_at = self.starts_at

        closes_at: str | None
        closes_at = self.closes_at

        par: int | None
        par = self.par

        you: dict[str, Any] | None
        you = self.you.to_dict() if isinstance(self.you, Standing) else self.you

        par_game_id: str | None
        par_game_id = self.par_game_id

        visibility: str = self.visibility

        entrants: str = self.entrants

        max_players: int | None
        max_players = self.max_players

        turn_seconds: int | None
        turn_seconds = self.turn_seconds

        rated = self.rated

        games_per_pair: int | None
        games_per_pair = self.games_per_pair

        notice: str | None
        notice = self.notice

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "name": name,
                "format": format_,
                "status": status,
                "organizer_id": organizer_id,
                "side": side,
                "spirits": spirits,
                "players": players,
                "round": round_,
                "rounds": rounds,
                "starts_at": starts_at,
                "closes_at": closes_at,
                "par": par,
                "you": you,
                "par_game_id": par_game_id,
                "visibility": visibility,
                "entrants": entrants,
                "max_players": max_players,
                "turn_seconds": turn_seconds,
                "rated": rated,
                "games_per_pair": games_per_pair,
                "notice": notice,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.standing import Standing

        d = dict(src_dict)
        id = d.pop("id")

        name = d.pop("name")

        format_ = check_competition_format(d.pop("format"))

        status = check_competition_status(d.pop("status"))

        def _parse_organizer_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        organizer_id = _parse_organizer_id(d.pop("organizer_id"))

        side = check_side(d.pop("side"))

        spirits = d.pop("spirits")

        players = d.pop("players")

        round_ = d.pop("round")

        def _parse_rounds(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        rounds = _parse_rounds(d.pop("rounds"))

        def _parse_starts_at(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        starts_at = _parse_starts_at(d.pop("starts_at"))

        def _parse_closes_at(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        closes_at = _parse_closes_at(d.pop("closes_at"))

        def _parse_par(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        par = _parse_par(d.pop("par"))

        def _parse_you(data: object) -> Standing | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return Standing.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Standing | None, data)

        you = _parse_you(d.pop("you"))

        def _parse_par_game_id(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        par_game_id = _parse_par_game_id(d.pop("par_game_id"))

        visibility = check_competition_visibility(d.pop("visibility"))

        entrants = check_opponents(d.pop("entrants"))

        def _parse_max_players(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        max_players = _parse_max_players(d.pop("max_players"))

        def _parse_turn_seconds(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        turn_seconds = _parse_turn_seconds(d.pop("turn_seconds"))

        rated = d.pop("rated")

        def _parse_games_per_pair(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        games_per_pair = _parse_games_per_pair(d.pop("games_per_pair"))

        def _parse_notice(data: object) -> str | None:
            if data is None:
                return data
            return cast(str | None, data)

        notice = _parse_notice(d.pop("notice"))

        competition = cls(
            id=id,
            name=name,
            format_=format_,
            status=status,
            organizer_id=organizer_id,
            side=side,
            spirits=spirits,
            players=players,
            round_=round_,
            rounds=rounds,
            starts_at=starts_at,
            closes_at=closes_at,
            par=par,
            you=you,
            par_game_id=par_game_id,
            visibility=visibility,
            entrants=entrants,
            max_players=max_players,
            turn_seconds=turn_seconds,
            rated=rated,
            games_per_pair=games_per_pair,
            notice=notice,
        )

        competition.additional_properties = d
        return competition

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
