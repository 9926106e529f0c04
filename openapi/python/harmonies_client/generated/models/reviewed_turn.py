from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.grade import Grade, check_grade

if TYPE_CHECKING:
    from ..models.choose_spirit import ChooseSpirit
    from ..models.end_turn import EndTurn
    from ..models.outlook import Outlook
    from ..models.place_cube import PlaceCube
    from ..models.place_token import PlaceToken
    from ..models.take_card import TakeCard
    from ..models.take_tokens import TakeTokens
    from ..models.turn_reason import TurnReason


T = TypeVar("T", bound="ReviewedTurn")


@_attrs_define
class ReviewedTurn:
    """A turn, judged on what its seat could see. `number` counts from 1 over all seats."""

    number: int
    seat: int
    moves: list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens]
    best: list[ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens]
    """ `moves`, if the bot found nothing better. """
    points_lost: float
    """ How much less the seat could expect to lead by, or to score in solo. """
    win_probabilities: list[float] | None
    """ Each seat's chance after the turn. Null in solo. """
    expected_score: float
    """ The seat's final total, as it looked then. """
    frame: int
    """ The frame from which the turn was played. """
    by_bot: bool
    """ The server's bot played or finished it. """
    played: Outlook | None
    """ After `moves`. Null if release 1.1 judged the turn. """
    better: Outlook | None
    """ After `best`. Null if `played` is. """
    grade: Grade
    """ How much a turn lost, in points or in its chance to win. """
    reasons: list[TurnReason]
    """ Up to three things that `best` has and `moves` lacks, weightiest first. """
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.outlook import Outlook
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens

        number = self.number

        seat = self.seat

        moves = []
        for moves_item_data in self.moves:
            moves_item: dict[str, Any]
            if isinstance(
                moves_item_data, (ChooseSpirit, TakeTokens, TakeCard, PlaceToken, PlaceCube)
            ):
                moves_item = moves_item_data.to_dict()
            else:
                moves_item = moves_item_data.to_dict()

            moves.append(moves_item)

        best = []
        for best_item_data in self.best:
            best_item: dict[str, Any]
            if isinstance(
                best_item_data, (ChooseSpirit, TakeTokens, TakeCard, PlaceToken, PlaceCube)
            ):
                best_item = best_item_data.to_dict()
            else:
                best_item = best_item_data.to_dict()

            best.append(best_item)

        points_lost = self.points_lost

        win_probabilities: list[float] | None
        if isinstance(self.win_probabilities, list):
            win_probabilities = self.win_probabilities

        else:
            win_probabilities = self.win_probabilities

        expected_score = self.expected_score

        frame = self.frame

        by_bot = self.by_bot

        played: dict[str, Any] | None
        played = self.played.to_dict() if isinstance(self.played, Outlook) else self.played

        better: dict[str, Any] | None
        better = self.better.to_dict() if isinstance(self.better, Outlook) else self.better

        grade: str = self.grade

        reasons = []
        for reasons_item_data in self.reasons:
            reasons_item = reasons_item_data.to_dict()
            reasons.append(reasons_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "number": number,
                "seat": seat,
                "moves": moves,
                "best": best,
                "points_lost": points_lost,
                "win_probabilities": win_probabilities,
                "expected_score": expected_score,
                "frame": frame,
                "by_bot": by_bot,
                "played": played,
                "better": better,
                "grade": grade,
                "reasons": reasons,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.choose_spirit import ChooseSpirit
        from ..models.end_turn import EndTurn
        from ..models.outlook import Outlook
        from ..models.place_cube import PlaceCube
        from ..models.place_token import PlaceToken
        from ..models.take_card import TakeCard
        from ..models.take_tokens import TakeTokens
        from ..models.turn_reason import TurnReason

        d = dict(src_dict)
        number = d.pop("number")

        seat = d.pop("seat")

        moves = []
        _moves = d.pop("moves")
        for moves_item_data in _moves:

            def _parse_moves_item(
                data: object,
            ) -> ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens:
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return ChooseSpirit.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return TakeTokens.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return TakeCard.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return PlaceToken.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return PlaceCube.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                if not isinstance(data, dict):
                    raise TypeError()
                return EndTurn.from_dict(data)

            moves_item = _parse_moves_item(moves_item_data)

            moves.append(moves_item)

        best = []
        _best = d.pop("best")
        for best_item_data in _best:

            def _parse_best_item(
                data: object,
            ) -> ChooseSpirit | EndTurn | PlaceCube | PlaceToken | TakeCard | TakeTokens:
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return ChooseSpirit.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return TakeTokens.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return TakeCard.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return PlaceToken.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                try:
                    if not isinstance(data, dict):
                        raise TypeError()
                    return PlaceCube.from_dict(data)

                except (TypeError, ValueError, AttributeError, KeyError):
                    pass
                if not isinstance(data, dict):
                    raise TypeError()
                return EndTurn.from_dict(data)

            best_item = _parse_best_item(best_item_data)

            best.append(best_item)

        points_lost = d.pop("points_lost")

        def _parse_win_probabilities(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                return cast(list[float], data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        win_probabilities = _parse_win_probabilities(d.pop("win_probabilities"))

        expected_score = d.pop("expected_score")

        frame = d.pop("frame")

        by_bot = d.pop("by_bot")

        def _parse_played(data: object) -> Outlook | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return Outlook.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Outlook | None, data)

        played = _parse_played(d.pop("played"))

        def _parse_better(data: object) -> Outlook | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                return Outlook.from_dict(data)

            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Outlook | None, data)

        better = _parse_better(d.pop("better"))

        grade = check_grade(d.pop("grade"))

        reasons = []
        _reasons = d.pop("reasons")
        for reasons_item_data in _reasons:
            reasons_item = TurnReason.from_dict(reasons_item_data)

            reasons.append(reasons_item)

        reviewed_turn = cls(
            number=number,
            seat=seat,
            moves=moves,
            best=best,
            points_lost=points_lost,
            win_probabilities=win_probabilities,
            expected_score=expected_score,
            frame=frame,
            by_bot=by_bot,
            played=played,
            better=better,
            grade=grade,
            reasons=reasons,
        )

        reviewed_turn.additional_properties = d
        return reviewed_turn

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
