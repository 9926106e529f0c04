from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="Limits")


@_attrs_define
class Limits:
    """The limits of the game and of this server."""

    max_players: int
    max_unfinished_cards: int
    max_body_bytes: int
    max_batch_moves: int
    max_name_length: int
    max_undos_per_turn: int
    max_wait_seconds: int
    max_turn_seconds: int
    min_idempotency_key_length: int
    waiting_ttl_seconds: float
    idle_ttl_seconds: float
    finished_ttl_seconds: float
    min_bot_rating: int
    max_bot_rating: int
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        max_players = self.max_players

        max_unfinished_cards = self.max_unfinished_cards

        max_body_bytes = self.max_body_bytes

        max_batch_moves = self.max_batch_moves

        max_name_length = self.max_name_length

        max_undos_per_turn = self.max_undos_per_turn

        max_wait_seconds = self.max_wait_seconds

        max_turn_seconds = self.max_turn_seconds

        min_idempotency_key_length = self.min_idempotency_key_length

        waiting_ttl_seconds = self.waiting_ttl_seconds

        idle_ttl_seconds = self.idle_ttl_seconds

        finished_ttl_seconds = self.finished_ttl_seconds

        min_bot_rating = self.min_bot_rating

        max_bot_rating = self.max_bot_rating

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "max_players": max_players,
                "max_unfinished_cards": max_unfinished_cards,
                "max_body_bytes": max_body_bytes,
                "max_batch_moves": max_batch_moves,
                "max_name_length": max_name_length,
                "max_undos_per_turn": max_undos_per_turn,
                "max_wait_seconds": max_wait_seconds,
                "max_turn_seconds": max_turn_seconds,
                "min_idempotency_key_length": min_idempotency_key_length,
                "waiting_ttl_seconds": waiting_ttl_seconds,
                "idle_ttl_seconds": idle_ttl_seconds,
                "finished_ttl_seconds": finished_ttl_seconds,
                "min_bot_rating": min_bot_rating,
                "max_bot_rating": max_bot_rating,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        max_players = d.pop("max_players")

        max_unfinished_cards = d.pop("max_unfinished_cards")

        max_body_bytes = d.pop("max_body_bytes")

        max_batch_moves = d.pop("max_batch_moves")

        max_name_length = d.pop("max_name_length")

        max_undos_per_turn = d.pop("max_undos_per_turn")

        max_wait_seconds = d.pop("max_wait_seconds")

        max_turn_seconds = d.pop("max_turn_seconds")

        min_idempotency_key_length = d.pop("min_idempotency_key_length")

        waiting_ttl_seconds = d.pop("waiting_ttl_seconds")

        idle_ttl_seconds = d.pop("idle_ttl_seconds")

        finished_ttl_seconds = d.pop("finished_ttl_seconds")

        min_bot_rating = d.pop("min_bot_rating")

        max_bot_rating = d.pop("max_bot_rating")

        limits = cls(
            max_players=max_players,
            max_unfinished_cards=max_unfinished_cards,
            max_body_bytes=max_body_bytes,
            max_batch_moves=max_batch_moves,
            max_name_length=max_name_length,
            max_undos_per_turn=max_undos_per_turn,
            max_wait_seconds=max_wait_seconds,
            max_turn_seconds=max_turn_seconds,
            min_idempotency_key_length=min_idempotency_key_length,
            waiting_ttl_seconds=waiting_ttl_seconds,
            idle_ttl_seconds=idle_ttl_seconds,
            finished_ttl_seconds=finished_ttl_seconds,
            min_bot_rating=min_bot_rating,
            max_bot_rating=max_bot_rating,
        )

        limits.additional_properties = d
        return limits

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
